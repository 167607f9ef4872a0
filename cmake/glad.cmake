# The OpenGL loader, generated from the specification that glad 2 carries: no network is needed.
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${VERDURE_PYTHON} -m glad --quiet --reproducible --out-path ${glad_dir} --api gl:core=4.5
            --extensions= c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(verdure_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(verdure_glad SYSTEM PUBLIC ${glad_dir}/include)
