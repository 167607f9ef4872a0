#pragma once

#include <span>
#include <string>

#include "render/core/image.hpp"

namespace verdure {

/// An endless loop of frames of one size, at 1 to 60 a second. A reader of plain PNG sees the first.
std::string encodeApng(const Image& first, std::span<const Image> following, double framesPerSecond);

}  // namespace verdure
