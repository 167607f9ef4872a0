# Instruments every target with VERDURE_SANITIZERS. See scripts/sanitize and scripts/fuzz.
if(VERDURE_SANITIZERS)
    set(sanitizer_flag -fsanitize=${VERDURE_SANITIZERS})
    set(VERDURE_SANITIZER_OPTIMISATION -O1 CACHE STRING "By default just enough to render in good time")
    set(CMAKE_CXX_FLAGS_RELEASE "${VERDURE_SANITIZER_OPTIMISATION} -g1")
    add_compile_options(${sanitizer_flag} -fno-omit-frame-pointer)
    add_link_options(${sanitizer_flag})
    # As shared libraries, the two would not both write their reports to log_path.
    add_link_options("$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
endif()
