// libFuzzer's way in to the parser that the variable PARSER names. See scripts/fuzz.
#include <cstdint>
#include <cstdlib>

#include "tests/parsers/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
    static const char* const kParser = std::getenv("PARSER");  // NOLINT(concurrency-mt-unsafe): one thread.
    verdure::test::parserChecks().at(kParser != nullptr ? kParser : "query")({bytes, bytes + count});
    return 0;
}
