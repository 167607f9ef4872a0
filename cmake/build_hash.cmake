# Gives `target` the definition of buildHash(); see render/core/build.hpp. It lives in one small generated
# source, so an edit recompiles that and nothing more than it otherwise would.
function(verdure_hash_build target)
    set(patterns cmake/* config/* render/* server/* shaders/*)
    list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    list(APPEND files ${PROJECT_SOURCE_DIR}/CMakeLists.txt)
    list(FILTER files EXCLUDE REGEX "/[.#][^/]*$|~$")  # Editors leave such files beside the sources.

    # The list is passed in a file, because it would outgrow a command line.
    set(settings ${CMAKE_CURRENT_BINARY_DIR}/build_hash_settings.cmake)
    file(CONFIGURE OUTPUT ${settings} @ONLY CONTENT [==[
set(ROOT [[@PROJECT_SOURCE_DIR@]])
set(FILES [[@files@]])
set(COMPILER [[@CMAKE_CXX_COMPILER_ID@ @CMAKE_CXX_COMPILER_VERSION@ @CMAKE_SYSTEM_PROCESSOR@ @CMAKE_BUILD_TYPE@]])
]==])
    set(source ${CMAKE_CURRENT_BINARY_DIR}/build_hash.cpp)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DSETTINGS=${settings} -DOUTPUT=${source}
                -P ${PROJECT_SOURCE_DIR}/cmake/write_build_hash.cmake
        DEPENDS ${files} ${settings}
        COMMENT "Hashing the sources"
        VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
