#pragma once

#include <string>
#include <string_view>

namespace verdure::cli {

/// The end of a command's help. With no command, the first example of each.
std::string examplesOf(std::string_view command);

}  // namespace verdure::cli
