find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(GDAL REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(verdure_test_support OBJECT ${support})
target_link_libraries(verdure_test_support
    PUBLIC verdure_render verdure_flags verdure_glad Catch2::Catch2 GDAL::GDAL)
# Optimising Catch2's macros takes far longer than it saves.
if(VERDURE_SANITIZERS)
    target_compile_options(verdure_test_support PUBLIC -O0)
else()
    target_compile_options(verdure_test_support PUBLIC -Og)
endif()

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
verdure_add_tests(verdure_server_tests server ${server_tests})
target_link_libraries(verdure_server_tests PRIVATE verdure_server)

# For scripts/sanitize-threads. TSan must see all the code that synchronises, so this links neither
# a driver nor oneTBB.
set(threaded service/gate service/render_pool service/results http/connection http/connection_pool)
list(TRANSFORM threaded REPLACE .+ ${PROJECT_SOURCE_DIR}/server/\\0.cpp)
add_executable(verdure_thread_tests EXCLUDE_FROM_ALL ${threaded}
    ${PROJECT_SOURCE_DIR}/render/core/machine.cpp ${PROJECT_SOURCE_DIR}/render/core/memory_budget.cpp
    support/main.cpp server/concurrency_test.cpp server/connection_pool_test.cpp render/core/cache_test.cpp)
target_include_directories(verdure_thread_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(verdure_thread_tests PRIVATE -fsanitize=thread -Og -g1)
target_link_options(verdure_thread_tests PRIVATE -fsanitize=thread)
target_link_libraries(verdure_thread_tests PRIVATE verdure_flags fmt::fmt Catch2::Catch2)

if(VERDURE_SANITIZERS MATCHES fuzzer)
    add_executable(verdure_fuzzer parsers/fuzzer.cpp parsers/properties.cpp support/scenes.cpp)
    target_link_libraries(verdure_fuzzer PRIVATE verdure_render verdure_flags)
    target_link_options(verdure_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# Each module drives the real program, as a user would. They share the driver's cache of shaders, since
# compiling those takes each new server several seconds.
file(GLOB modules CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(module IN LISTS modules)
    cmake_path(GET module STEM stem)
    string(REPLACE test_ end_to_end_ name ${stem})
    add_test(NAME ${name} COMMAND ${VERDURE_PYTHON} -B -m unittest tests.end_to_end.${stem}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "VERDURE=$<TARGET_FILE:verdure>;MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/shader-cache")
endforeach()
