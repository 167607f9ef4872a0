# Script mode: writes buildHash() to the C++ source OUTPUT. The file SETTINGS sets ROOT, FILES and COMPILER.
# Names count from ROOT, so a checkout gives the same hash wherever it lies.
cmake_policy(VERSION 3.25)
include(${SETTINGS})
set(digests "${COMPILER}\n")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${path})
    file(SHA256 ${path} digest)
    string(APPEND digests "${name} ${digest}\n")
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING ${digest} 0 16 digest)
file(WRITE ${OUTPUT} "#include \"render/core/build.hpp\"

uint64_t verdure::buildHash() {
    return 0x${digest}U;
}
")
