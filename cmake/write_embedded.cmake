# Script mode: writes the text files FILES, named relative to ROOT, as FUNCTION in the C++ source OUTPUT.
# Those that are also in SYSTEM are named system/NAME.
cmake_policy(VERSION 3.25)
set(entries "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${path})
    if(path IN_LIST SYSTEM)
        cmake_path(GET path FILENAME name)
        string(PREPEND name system/)
    endif()
    file(READ ${path} text)
    string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"render/core/embedded.hpp\"

namespace verdure {
std::span<const EmbeddedFile> ${FUNCTION}() {
    using namespace std::literals;  // Clang gives up on counting so many letters while it compiles.
    static constexpr EmbeddedFile kFiles[] = {
${entries}    };
    return kFiles;
}
}
")
