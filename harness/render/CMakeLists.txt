add_layer(render USES analysis scene gpu)
target_link_libraries(shadowlab_render PRIVATE ${MESHOPTIMIZER_LIBRARY})
vectorise_sources(culling/depth_strip.cpp)
