cmake_minimum_required(VERSION 3.25)
project(verdure VERSION 0.2.0 LANGUAGES C CXX)

option(VERDURE_BUILD_TESTS "Build the tests" ON)
option(VERDURE_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
set(VERDURE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")
set(VERDURE_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with glad 2 and, for the tests, NumPy and Pillow")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/build_hash.cmake)
include(cmake/embed.cmake)
include(cmake/glad.cmake)
include(cmake/precompile.cmake)
include(cmake/sanitizers.cmake)

add_library(verdure_flags INTERFACE)
# Fused multiply-add would round differently on other processors, and move trees.
target_compile_options(verdure_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
    -fno-trapping-math
    $<$<BOOL:${VERDURE_WARNINGS_AS_ERRORS}>:-Werror>)

add_subdirectory(render)
add_subdirectory(server)
include(cmake/install.cmake)
if(VERDURE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
