find_package(Catch2 REQUIRED)
find_package(GDAL REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(verdure_tests ${sources})
target_link_libraries(verdure_tests PRIVATE verdure_render verdure_flags verdure_glad Catch2::Catch2 GDAL::GDAL)
add_test(NAME unit COMMAND verdure_tests)
