# The shaders that filter a technique's maps are built once more for each of the larger filters, so that the default
# loads none of them. filters/visibility.glsl picks the filter.
macro(add_filter_variants technique)
  foreach(filter ${ARGN})
    list(APPEND variants ${technique}/resolve_all.${filter}.comp ${technique}/resolve.${filter}.frag
         ${technique}/shade.${filter}.frag)
  endforeach()
endmacro()

add_filter_variants(maps pcss smrt prefiltered hardware_pcf)
add_filter_variants(vsm pcss smrt)
list(APPEND variants maps/resolve.uniform.frag vsm/resolve.uniform.frag)
