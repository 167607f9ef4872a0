#pragma once

#include <span>
#include <string>
#include <string_view>

namespace verdure {

std::string lowerCase(std::string_view text);

/// What to tell someone who typed an unknown name: "did you mean 'oak'?", or else the known names.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

}  // namespace verdure
