# shellcheck shell=bash
# One build under ASan and UBSan serves the tests and the fuzzer. libFuzzer needs clang.
source scripts/lib/packages.sh
install_packages "${sanitizer_packages[@]}"
export CC=clang CXX=clang++ VERDURE_BUILD_FOLDER=build-sanitize
export VERDURE_CMAKE_ARGS=-DVERDURE_SANITIZERS=address,undefined,fuzzer-no-link
