# Precompiles for `target` the headers that nearly every source uses, and any more that are named.
function(verdure_precompile target)
    # A compiler cache cannot reuse what is built on them, and saves more.
    if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
        target_precompile_headers(${target} PRIVATE
            <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <span>
            <string> <variant> <vector> <fmt/format.h> ${PROJECT_SOURCE_DIR}/render/core/math.hpp ${ARGN})
    endif()
endfunction()
