# The fuzzer, which a build has in place of the tests if its sanitizers include fuzzer-no-link.

# The parsers need only the library's first layers, and the rest would double the build.
get_target_property(sources verdure_render SOURCES)
list(FILTER sources INCLUDE REGEX "/render/((core|geo|request|species|inventory|scene)/|embeddedFiles)")
set_property(TARGET verdure_render PROPERTY SOURCES ${sources})

add_executable(verdure_fuzzer fuzzer.cpp properties.cpp ../support/scenes.cpp)
target_link_libraries(verdure_fuzzer PRIVATE verdure_render verdure_flags)
target_link_options(verdure_fuzzer PRIVATE -fsanitize=fuzzer)
