add_layer(techniques USES render)
vectorise_sources(maps/receiver_depths.cpp)
