add_layer(analysis USES reference)
vectorise_sources(flip_tile.cpp measures.cpp)
