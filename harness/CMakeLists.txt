# Makes the calling folder the library shadowlab_NAME. Sources in the subfolders named after EXCEPT are left out.
function(add_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(folder IN LISTS LAYER_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  add_library(shadowlab_${name} STATIC ${sources})
  list(TRANSFORM LAYER_USES PREPEND shadowlab_)
  target_link_libraries(shadowlab_${name} PUBLIC ${LAYER_USES})
endfunction()

# For sources whose plain loops must become vector code.
function(vectorise_sources)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS "-Wno-psabi;$<$<CONFIG:Release>:-O3;-fno-trapping-math;-ffp-contract=fast>")
endfunction()

# A layer uses only those before it.
foreach(layer base scene reference analysis gpu render techniques run report cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()
