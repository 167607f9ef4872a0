# The component `program` is the executable, and `library` is what find_package(verdure) needs.
include(CMakePackageConfigHelpers)

install(TARGETS verdure COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

# The library's target is written out in verdure-config.cmake.in: an export of verdure_render would pass the
# internal headers' dependencies and macros on to users.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/verdure)
configure_package_config_file(cmake/verdure-config.cmake.in verdure-config.cmake
    INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(verdure-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS verdure_render verdure_glad COMPONENT library)
install(FILES render/verdure.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/verdure COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/verdure-config.cmake ${PROJECT_BINARY_DIR}/verdure-config-version.cmake
        DESTINATION ${package_dir} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Verdure authors" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Headless renderer of terrain, forest and grass")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME verdure)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Serves pictures and map tiles of vegetation over HTTP, with or without a GPU.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# EGL loads llvmpipe as it runs, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libverdure-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static library and its header, for CMake's find_package(verdure).")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "verdure (= ${PROJECT_VERSION})" pkgconf libarchive-dev libassimp-dev libdraco-dev libegl-dev libfmt-dev
    libgdal-dev libgeos-dev libjpeg-dev libmeshoptimizer-dev libpng-dev libstb-dev libtbb-dev libtinygltf-dev
    libwebp-dev libxxhash-dev libzstd-dev)
include(CPack)
