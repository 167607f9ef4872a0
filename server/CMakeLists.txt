find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(Prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(VERDURE_LEAFLET_DIR leaflet.min.js PATHS /usr/share/javascript/leaflet REQUIRED
    DOC "The folder of Leaflet's leaflet.min.js and leaflet.css")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp http/*.cpp service/*.cpp tiles/*.cpp uploads/*.cpp)
add_library(verdure_server STATIC ${sources})
verdure_embed(verdure_server viewerFiles server/viewer
    SYSTEM ${VERDURE_LEAFLET_DIR}/leaflet.min.js ${VERDURE_LEAFLET_DIR}/leaflet.css)
verdure_precompile(verdure_server)
target_link_libraries(verdure_server PRIVATE PkgConfig::Prometheus SQLite::SQLite3 ZLIB::ZLIB)
target_link_libraries(verdure_server PUBLIC verdure_render PRIVATE verdure_flags PkgConfig::Httplib CLI11::CLI11)

add_executable(verdure main.cpp)
target_link_libraries(verdure PRIVATE verdure_server verdure_flags)
