#pragma once

#include <map>
#include <string>

namespace verdure {

/// From files' names and bytes. It holds no dates, so equal files give an equal archive.
std::string encodeZip(const std::map<std::string, std::string>& files);

}  // namespace verdure
