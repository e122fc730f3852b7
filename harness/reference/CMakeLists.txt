option(SHADOWLAB_EMBREE "Ray trace the truth with Embree" ON)

vectorise_sources(surfaces.cpp scored.cpp penumbrae.cpp embree/embree_scene.cpp)
# Without fused multiply-adds, every width of vector finds the same surfaces.
set_property(SOURCE surfaces.cpp scored.cpp penumbrae.cpp APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=off)

if(NOT SHADOWLAB_EMBREE)
  add_layer(reference USES scene EXCEPT embree)
  return()
endif()

# The library is large, so it is not linked but loaded by the first command that traces.
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
string(REGEX MATCH "embree([34])[^/]*$" _ ${EMBREE_LIBRARY})
set(major ${CMAKE_MATCH_1})
find_path(EMBREE_INCLUDE_DIR embree${major}/rtcore.h REQUIRED)
if(WIN32)
  set(runtime embree${major}.dll)
else()
  set(runtime ${EMBREE_LIBRARY}.${major})
endif()
set(SHADOWLAB_EMBREE_MAJOR ${major} CACHE INTERNAL "For the dependencies of a package")

add_layer(reference USES scene EXCEPT absent)
target_include_directories(shadowlab_reference SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
target_compile_definitions(shadowlab_reference PRIVATE SHADOWLAB_EMBREE_MAJOR=${major}
                           SHADOWLAB_EMBREE_RUNTIME="${runtime}")
target_link_libraries(shadowlab_reference PRIVATE ${CMAKE_DL_LIBS})
