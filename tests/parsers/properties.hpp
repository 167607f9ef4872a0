// What holds for any input to each parser. The seeded tests and the fuzzer both check these.
#pragma once

#include <map>
#include <string>

namespace verdure::test {

/// Parses a text, and says whether it was accepted. Throws if a property does not hold, or if the parser
/// throws anything but an InputError.
using ParserCheck = bool (*)(const std::string& text);

/// By the name of their folder in examples/.
const std::map<std::string, ParserCheck>& parserChecks();

}  // namespace verdure::test
