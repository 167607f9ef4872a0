#include "render/places/layer_fetch.hpp"

#include <fmt/core.h>

#include <future>
#include <thread>

#include "render/core/stopwatch.hpp"
#include "render/core/text.hpp"
#include "render/geo/globe.hpp"
#include "render/geo/raster/tile_warp.hpp"
#include "render/geo/remote_files.hpp"
#include "render/places/source_tiles.hpp"

namespace verdure {
namespace {

/// Its edges lie a whole number of `stepMetres` from the place, and it stops short of the poles.
LonLatRaster voidRasterFor(const Place& place, const DetailLevel& level, double stepMetres) {
    // Past 84° a square would span hundreds of tiles, so there it grows narrower instead.
    constexpr double kLeastCosine = 0.1;
    const dvec2 metresPerDegree = glm::radians(kEarthRadiusMetres) *
                                  dvec2(std::max(std::cos(glm::radians(place.lonLat.y)), kLeastCosine), 1);
    const dvec2 stepDegrees = stepMetres / metresPerDegree;
    const double out = std::ceil(std::max(level.radiusMetres, place.radiusMetres) / stepMetres);
    const Box2 steps{{-out, std::max(-out, std::ceil((-90 - place.lonLat.y) / stepDegrees.y))},
                     {out, std::min(out, std::floor((90 - place.lonLat.y) / stepDegrees.y))}};
    const ivec2 size(glm::round(steps.size() * stepMetres / level.cellMetres));
    return {{place.lonLat + steps.min * stepDegrees, place.lonLat + steps.max * stepDegrees},
            Grid<float>(size, std::numeric_limits<float>::quiet_NaN())};
}

void warpSourceOnto(LonLatRaster& raster, const TileSource& source, CellKind kind, const Deadline& deadline) {
    const dvec2 margin = 2.0 * raster.cellDegrees();
    for (const double eastDegrees : {0.0, -360.0, 360.0}) {
        const dvec2 shift(eastDegrees, 0);
        const Box2 box{raster.bounds.min - shift - margin, raster.bounds.max - shift + margin};
        warpTilesOnto(raster, {tilesTouching(source, box), kind, source.nodata, eastDegrees}, deadline);
    }
}

/// A failure that comes quickly is often a passing one. One that took long is not waited for again.
void warpWithRetries(LonLatRaster& raster, const TileSource& source, CellKind kind,
                     const Deadline& deadline) {
    constexpr int kAttempts = 3;
    constexpr double kQuickMilliseconds = 5000;
    constexpr std::chrono::milliseconds kPause{200};
    for (int attempt = 1;; ++attempt) {
        const Stopwatch stopwatch;
        try {
            return warpSourceOnto(raster, source, kind, deadline);
        } catch (const SourceError& error) {
            if (attempt == kAttempts || stopwatch.milliseconds() > kQuickMilliseconds)
                throw SourceError(
                    withoutUrlSecrets(fmt::format("cannot read {}: {}", source.name, error.what())));
        }
        std::this_thread::sleep_for(attempt * kPause);
    }
}

}  // namespace

NestedRasters fetchLayer(const Place& place, std::span<const DetailLevel> levels, CellKind kind,
                         const Deadline& deadline) {
    const auto fetch = [&](const DetailLevel& level) {
        LonLatRaster raster = voidRasterFor(place, level, levels.back().cellMetres);
        for (const TileSource& source : level.sources) {
            if (!raster.hasData()) warpWithRetries(raster, source, kind, deadline);
        }
        return raster;
    };
    // These wait on the network, so they have threads of their own and not the pool's.
    std::vector<std::future<LonLatRaster>> fetches;
    for (const DetailLevel& level : levels)
        fetches.push_back(std::async(std::launch::async, fetch, std::cref(level)));
    NestedRasters rasters;
    for (std::future<LonLatRaster>& each : fetches) rasters.push_back(each.get());
    return rasters;
}

}  // namespace verdure
