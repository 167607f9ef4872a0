#pragma once

#include "render/output/shot.hpp"

namespace verdure {

/// The XMP packet by which viewers know an equirectangular picture. It is empty for any other projection.
std::string photoSphereXmp(const Shot& shot);

}  // namespace verdure
