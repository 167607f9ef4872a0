# Compiles every file under the given folders into `target`, as the definition of `function`, which
# returns them; see render/core/embedded.hpp. The files after SYSTEM join them as system/NAME.
function(verdure_embed target function)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" SYSTEM)
    set(folders ${given_UNPARSED_ARGUMENTS})
    list(TRANSFORM folders REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    list(APPEND files ${given_SYSTEM})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}" -DFUNCTION=${function}
                "-DSYSTEM=${given_SYSTEM}" -DOUTPUT=${source} -P ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
        DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
        COMMENT "Embedding ${folders}"
        VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
