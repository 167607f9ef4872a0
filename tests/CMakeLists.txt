find_package(Catch2 REQUIRED)
find_package(GDAL REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(verdure_test_support OBJECT ${support})
target_link_libraries(verdure_test_support
    PUBLIC verdure_render verdure_flags verdure_glad Catch2::Catch2 GDAL::GDAL)
# Optimising Catch2's macros takes far longer than it saves.
target_compile_options(verdure_test_support PUBLIC -Og)

function(verdure_add_tests target name)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE verdure_test_support)
    verdure_precompile(${target} ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp)
    add_test(NAME ${name} COMMAND ${target})
endfunction()

file(GLOB_RECURSE render_tests CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE server_tests CONFIGURE_DEPENDS server/*.cpp)
list(REMOVE_ITEM render_tests ${support} ${server_tests})
verdure_add_tests(verdure_tests render ${render_tests})
