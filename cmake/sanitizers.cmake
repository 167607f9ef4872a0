# Instruments every target with VERDURE_SANITIZERS. See scripts/sanitize and scripts/fuzz.
if(VERDURE_SANITIZERS)
    set(sanitizer_flag -fsanitize=${VERDURE_SANITIZERS})
    # Optimising instrumented code doubles the build, and only the render library runs long enough to repay it.
    # It inlines eagerly, because the linker may answer a call with the tests' unoptimised copy of the function.
    set(CMAKE_CXX_FLAGS_RELEASE -g1)
    add_compile_options(${sanitizer_flag} -fno-omit-frame-pointer
        -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unchecked_pointers.txt
        "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,verdure_render>:-O2;SHELL:-mllvm -inline-threshold=1000>")
    add_link_options(${sanitizer_flag})
endif()
if(VERDURE_SANITIZERS MATCHES fuzzer)
    add_compile_options(-fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/parsers/covered.txt)
endif()
