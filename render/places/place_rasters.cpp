#include "render/places/place_rasters.hpp"

#include <fmt/core.h>

#include <future>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/raster_stack.hpp"
#include "render/geo/remote_files.hpp"
#include "render/places/layer_joining.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// The rasters outlive a build, so this must rise whenever they are cut or named differently.
constexpr int kCutVersion = 2;

struct Canopy {
    std::optional<LonLatRaster> heights;  ///< It is empty if the source has none there, or failed.
    std::string failure;
};

struct Ground {
    NestedRasters elevation;
    NestedRasters landCover;
};

Canopy fetchCanopy(const Place& place, const PlaceSources& sources, const Deadline& deadline) try {
    LonLatRaster heights =
        std::move(fetchLayer(place, {&sources.canopy, 1}, CellKind::Amounts, deadline).front());
    // The source also has 0 where it knows nothing, and a raster of that would fell every wood.
    if (std::ranges::none_of(heights.cells.values(), [](float metres) { return metres > 0; })) return {};
    return {std::move(heights)};
} catch (const SourceError& error) {
    return {.failure = error.what()};
}

/// The sea has no tiles, and neither has a source that has moved or a mirror with a wrong path. Only a tile
/// of land can tell them apart.
void expectKnownLand(const PlaceSources& sources, const Deadline& deadline) {
    if (!sources.knownLand) return;
    DetailLevel level = sources.elevation.back();
    level.radiusMetres = level.cellMetres;
    const Place land{*sources.knownLand, level.cellMetres};
    if (fetchLayer(land, {&level, 1}, CellKind::Heights, deadline).front().hasData()) return;
    const TileSource& source = level.sources.front();
    throw SourceError(withoutUrlSecrets(
        fmt::format("cannot read {}: it has no tile here, nor at {}, which is land; check the path {}",
                    source.name, land.name(), source.url)));
}

Ground fetchGround(const Place& place, const PlaceSources& sources, const Deadline& deadline) {
    auto landCover = std::async(std::launch::async, [&] {
        return fetchLayer(place, sources.landCover, CellKind::Classes, deadline);
    });
    Ground ground{fetchLayer(place, sources.elevation, CellKind::Heights, deadline), landCover.get()};
    // The open sea goes on to the horizon by itself, at far less cost than rasters of it would have.
    if (std::ranges::none_of(ground.elevation, &LonLatRaster::hasData)) {
        expectKnownLand(sources, deadline);
        ground.elevation.resize(1);
        ground.landCover.resize(1);
    }
    joinHeights(ground.elevation);
    classifySea(ground.landCover, ground.elevation, sources.seaClass);
    return ground;
}

void writeLayer(const fs::path& folder, LayerFiles files, NestedRasters levels, CellKind kind,
                double nodata) {
    std::vector<fs::path> widestFirst;
    for (size_t index = levels.size(); index-- > 0;)
        writeGeoTiff(widestFirst.emplace_back(folder / files.level(index)), std::move(levels[index]), kind,
                     nodata);
    writeStack(folder / files.whole(), widestFirst, kind);
}

void writePlace(const fs::path& folder, Ground ground, Canopy canopy, const PlaceSources& sources) {
    const auto nodataOf = [](const DetailLevel& level) { return level.sources.front().nodata; };
    if (canopy.heights) {
        lowerUnderCanopy(ground.elevation.front(), *canopy.heights, sources.canopyShare);
        writeGeoTiff(folder / kCanopyFiles.level(0), *std::move(canopy.heights), CellKind::Amounts,
                     nodataOf(sources.canopy));
    }
    writeLayer(folder, kElevationFiles, std::move(ground.elevation), CellKind::Heights,
               nodataOf(sources.elevation.front()));
    if (!ground.landCover.front().hasData()) return;
    writeLayer(folder, kLandCoverFiles, std::move(ground.landCover), CellKind::Classes,
               nodataOf(sources.landCover.front()));
}

}  // namespace

PlaceRasters placeRasters(const Place& place, const PlaceSources& sources) {
    const PlaceCache cache(sources.cacheBytes);
    const std::string name =
        fmt::format("{:016x}", hashValues(sources.hash, kCutVersion, place.lonLat, place.radiusMetres));
    if (std::optional<CachedFolder> whole = cache.find(name)) return {*std::move(whole)};
    const LockFile turn = cache.lock(name);
    if (std::optional<CachedFolder> whole = cache.find(name)) return {*std::move(whole)};

    const Deadline deadline = Deadline::after(sources.timeLimitSeconds);
    const std::shared_future<Canopy> canopy =
        std::async(std::launch::async, [&] { return fetchCanopy(place, sources, deadline); });
    // While only the canopy's source is down, the other layers are not fetched over and over.
    const std::string stopgapName = name + "-no-canopy";
    if (std::optional<CachedFolder> stopgap = cache.find(stopgapName);
        stopgap && !canopy.get().failure.empty())
        return {*std::move(stopgap), canopy.get().failure};

    Ground ground = fetchGround(place, sources, deadline);
    const std::string& failure = canopy.get().failure;
    const auto write = [&](const fs::path& folder) {
        writePlace(folder, std::move(ground), canopy.get(), sources);
    };
    return {cache.add(failure.empty() ? name : stopgapName, write), failure};
}

}  // namespace verdure
