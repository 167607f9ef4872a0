// What two spellings of a header, a name or a code have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace verdure {

/// The whole text as a finite number with a decimal point.
std::optional<double> plainNumber(std::string_view text);

/// The text in lower case, and without accents, spaces or punctuation.
std::string keyOf(std::string_view name);

/// Like `keyOf`, but a number has one key however it is written, since `012` and `12.0` are both code 12.
std::string valueKeyOf(std::string_view value);

/// The key of each word of a name.
std::vector<std::string> wordKeysOf(std::string_view name);

}  // namespace verdure
