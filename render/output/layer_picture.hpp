// One layer of a frame as a file.
#pragma once

#include "render/output/shot.hpp"

namespace verdure {

/// Not for depth or normals, which need floats.
std::string layerPng(const Frame& frame, Layer layer);

/// A GeoTIFF, if the camera is orthographic and looks straight down.
std::string layerTiff(const Shot& shot, Layer layer);

}  // namespace verdure
