# Script mode: writes the text files FILES, named relative to ROOT, to the C++ source OUTPUT.
set(entries "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${path})
    file(READ ${path} text)
    string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"render/core/embedded.hpp\"

std::span<const verdure::EmbeddedFile> verdure::embeddedFiles() {
    static constexpr EmbeddedFile kFiles[] = {
${entries}    };
    return kFiles;
}
")
