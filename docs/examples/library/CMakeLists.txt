cmake_minimum_required(VERSION 3.25)
project(portrait LANGUAGES C CXX)

find_package(verdure 0.1 REQUIRED)
add_executable(portrait portrait.cpp)
target_link_libraries(portrait PRIVATE verdure::render)
