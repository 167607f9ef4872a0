// Which scenes are planets, and the rasters that are made up for those that lack them.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// Whether it is in degrees, in its own CRS or else in `stated`, and spans all longitudes.
bool spansGlobe(const RasterFile& raster, const std::optional<Crs>& stated);

/// Throws InputError, naming the key, for a layer that only a local scene can have.
void checkPlanetLayers(const SceneFile& file, const RasterFile* classes, const std::optional<Crs>& stated);

std::unique_ptr<RasterFile> makeContinents(const Continents& shape, uint32_t seed);

/// Classes of the legend `igbp`, by latitude, altitude and made-up rain.
std::unique_ptr<RasterFile> makeBiomes(const GroundRaster& elevation, uint32_t seed);

}  // namespace verdure
