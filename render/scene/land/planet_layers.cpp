#include "render/scene/land/planet_layers.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/core/parallel.hpp"
#include "render/geo/globe.hpp"
#include "render/regions/atlas.hpp"
#include "render/scene/land/planet.hpp"

namespace verdure {
namespace {

constexpr int kContinentColumns = 512;
constexpr int kMostBiomeColumns = 2048;

enum class Igbp : uint8_t {
    Water,
    Rainforest = 2,
    Mixed = 5,
    OpenShrubs = 7,
    WoodySavanna,
    Savanna,
    Grassland,
    Ice = 15,
    Barren
};

template <typename ValueAt>
Grid<float> overGlobe(int columns, ValueAt valueAt) {
    Grid<float> values({columns, columns / 2});
    parallelFor(values.height(), [&](size_t row) {
        for (ivec2 cell(0, row); cell.x < columns; ++cell.x)
            values.at(cell.x, cell.y) = valueAt(cell, directionFromLonLat(lonLatOfCell(cell, values.size())));
    });
    return values;
}

/// Ranges follow the zero lines of a noise, as real ones follow the edges of plates.
float continentHeight(const dvec3& direction, float seaLevel, uint32_t seed) {
    const float land = fbm(direction, seed, {1.0, 6, 0.55F}) - seaLevel;
    if (land < 0) return 4000 * std::tanh(2 * land);
    const float belt = fbm(direction, seed + 16, {0.9, 5, 0.5F});
    const float range =
        std::exp(-square(belt / 0.2F)) * saturate(0.55F + 0.4F * fbm(direction, seed + 32, {0.3, 4, 0.7F}));
    return 330 * land + 3600 * range * saturate(3 * land);
}

/// The class that a region's belts and climate would be mapped as.
Igbp biomeAt(const RegionBlend& blend, float heightMetres, float chance) {
    const Setting setting = blend.setting();
    if (heightMetres > gpu::snowLineMetresOf(setting.climate)) return Igbp::Ice;
    if (heightMetres > gpu::treeLineMetresOf(setting.climate)) return Igbp::OpenShrubs;
    const float cover = blend.pick(chance).coverAt(heightMetres);
    if (cover > 0.55F) return blend.leader().koppen.front() == 'A' ? Igbp::Rainforest : Igbp::Mixed;
    if (cover > 0.3F) return Igbp::WoodySavanna;
    if (cover > 0.1F) return Igbp::Savanna;
    if (setting.grassCover > 0.4F) return Igbp::Grassland;
    return setting.grassCover + setting.shrubs > 0.15F ? Igbp::OpenShrubs : Igbp::Barren;
}

}  // namespace

bool spansGlobe(const RasterFile& raster, const std::optional<Crs>& stated) {
    const std::optional<Crs>& crs = raster.crs() ? raster.crs() : stated;
    return crs && crs->inDegrees() && raster.columnsRoundGlobe() > 0;
}

void checkPlanetLayers(const SceneFile& file, const RasterFile* classes, const std::optional<Crs>& stated) {
    const auto refuse = [&](std::string_view why) {
        throw InputError(fmt::format("{}: {}", file.source, why));
    };
    if (file.inventory.any() || file.clumpFile || file.grassMap)
        refuse(
            "a planet takes no tree list, stands, canopy heights, clumps or grass map; cut a local scene for "
            "those");
    if (!file.region.empty()) refuse("key 'region': each place on a planet has its own; leave it out");
    if (file.waterLevelMetres) refuse("key 'water': a planet's sea lies at 0; leave it out");
    if (std::holds_alternative<NoiseElevation>(file.elevation))
        refuse("key 'elevation.noise': it makes a local scene; for a planet give 'continents'");
    if (classes != nullptr && !spansGlobe(*classes, stated))
        refuse(
            "key 'landcover.file': on a planet it must span all longitudes, in degrees; warp it to "
            "EPSG:4326");
}

std::unique_ptr<RasterFile> makeContinents(const Continents& shape, uint32_t seed) {
    const float seaLevel = normalQuantile(shape.seaShare);
    seed = hashOf(seed, 0xc047);
    return std::make_unique<RasterFile>("made-up continents", kElevationRange,
                                        overGlobe(kContinentColumns, [&](ivec2, const dvec3& direction) {
                                            return continentHeight(direction, seaLevel, seed);
                                        }));
}

std::unique_ptr<RasterFile> makeBiomes(const GroundRaster& elevation, uint32_t seed) {
    const int columns = std::clamp(elevation.file().size().x / 2 * 2, 360, kMostBiomeColumns);
    Grid<float> heights({columns, columns / 2});
    heights.values() =
        elevation.smooth(groundOfCells(heights.size()), 2 * kPi * kEarthRadiusMetres / columns);
    seed = hashOf(seed, 0xb103);
    return std::make_unique<RasterFile>(
        "made-up biomes", kClassRange, overGlobe(columns, [&](ivec2 cell, const dvec3& direction) {
            const float height = heights.at(cell.x, cell.y);
            if (height < 0) return static_cast<float>(Igbp::Water);
            const float chance = unitFloat(hashOf(seed, cell.x, cell.y));
            return static_cast<float>(biomeAt(RegionBlend(lonLatFromDirection(direction)), height, chance));
        }));
}

}  // namespace verdure
