#pragma once

#include <string>

namespace verdure {

/// Throws an InputError that names `file` if iconv does not know the encoding, or the bytes are not in it.
std::string utf8From(std::string_view bytes, const std::string& encoding, const std::string& file);

}  // namespace verdure
