include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/shadowlab)
install(TARGETS shadowlab EXPORT shadowlab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_SOURCE_DIR}/golden DESTINATION ${data})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)

# For find_package(shadowlab).
write_basic_package_version_file(shadowlab-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT shadowlab NAMESPACE shadowlab:: FILE shadowlab-targets.cmake DESTINATION ${data}/cmake)
install(FILES shadowlab-config.cmake shadowlab-discover.cmake ${CMAKE_CURRENT_BINARY_DIR}/shadowlab-config-version.cmake
        DESTINATION ${data}/cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The shadowlab project")
set(CPACK_PACKAGE_DESCRIPTION "Renders scenes with a chosen shadow technique, times each pass, compares the images
with goldens and with ray-traced truth, and names the faults.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded when first used, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
if(SHADOWLAB_EMBREE)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libembree${SHADOWLAB_EMBREE_MAJOR}-${SHADOWLAB_EMBREE_MAJOR}")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, libopengl0, glslc, spirv-cross")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS vulkan-validationlayers)
include(CPack)
