find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(GDAL REQUIRED)
find_package(glm REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
# Debian's Draco exports its own copies of stb and TinyGLTF, whose structs differ. So the real ones must be linked
# before it, and before Assimp, which brings it in.
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET
    egl geos libarchive libwebp libwebpmux libxxhash libzstd stb tinygltf)
target_link_libraries(PkgConfig::Libraries INTERFACE draco) # Debian 13's draco.pc has paths that do not exist.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(verdure_render STATIC ${sources})
verdure_embed(verdure_render embeddedFiles shaders config)
verdure_hash_build(verdure_render)
verdure_precompile(verdure_render)
# GCC's -O2 leaves loops scalar, and these sources run theirs over millions of points for each new place.
file(GLOB_RECURSE sampling CONFIGURE_DEPENDS core/noise.cpp geo/raster/*.cpp terrain/*.cpp plants/*.cpp)
if(NOT VERDURE_SANITIZERS)
    set_source_files_properties(${sampling} PROPERTIES COMPILE_OPTIONS -O3)
endif()
target_include_directories(verdure_render PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(verdure_render PUBLIC VERDURE_VERSION="${PROJECT_VERSION}")
target_link_libraries(verdure_render
    PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json spdlog::spdlog Threads::Threads
    PRIVATE verdure_flags verdure_glad GDAL::GDAL PkgConfig::Libraries assimp::assimp JPEG::JPEG
            meshoptimizer::meshoptimizer PNG::PNG TBB::tbb)
