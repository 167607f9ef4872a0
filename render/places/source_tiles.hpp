#pragma once

#include "render/places/place_sources.hpp"

namespace verdure {

/// The URLs of a source's tiles that touch a box of longitude and latitude, whether they exist or not. What
/// lies past ±180° is left out.
std::vector<std::string> tilesTouching(const TileSource& source, const Box2& lonLat);

}  // namespace verdure
