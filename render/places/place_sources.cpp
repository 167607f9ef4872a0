#include "render/places/place_sources.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

using SourcesByKey = std::map<std::string, TileSource>;

JsonReader sourcesJson(const std::string& file) {
    constexpr size_t kMaxBytes = 1 << 20;
    const std::string builtIn = "config/places/sources.json";
    if (file.empty()) return JsonReader::parse(findEmbedded(builtIn).value(), builtIn);
    return JsonReader::parse(readFile(file, kMaxBytes), file);
}

bool isUrl(const std::string& mirror) {
    return mirror.starts_with("http://") || mirror.starts_with("https://");
}

/// What takes the place of "https://".
std::string baseOf(const std::string& mirror) {
    if (mirror.empty()) return "https://";
    if (!isUrl(mirror) && mirror.find("://") != std::string::npos)
        throw InputError("a mirror is a folder, or a URL that starts with http:// or https://");
    if (!isUrl(mirror) && !std::filesystem::is_directory(mirror))
        throw InputError(fmt::format("the mirror '{}' is not a folder", mirror));
    const std::string base =
        isUrl(mirror) ? mirror : std::filesystem::absolute(mirror).lexically_normal().string();
    return base.ends_with('/') ? base : base + '/';
}

TileSource readSource(const JsonReader& json, const std::string& base) {
    constexpr std::string_view kScheme = "https://";
    json.allowOnly({"name", "url", "tile_degrees", "quadkey_zoom", "nodata", "credit"});
    TileSource source{.name = json.at("name").text(),
                      .url = json.at("url").text(),
                      .nodata = json.at("nodata").number({-1e9, 1e9}),
                      .credit = json.textOr("credit", "")};
    if (source.url.starts_with(kScheme)) source.url.replace(0, kScheme.size(), base);
    if (const auto zoom = json.find("quadkey_zoom")) {
        source.quadkeyZoom = static_cast<int>(zoom->integer({1, 14}));
    } else {
        source.tileDegrees = static_cast<int>(json.at("tile_degrees").integer({1, 90}));
    }
    return source;
}

DetailLevel readLevel(const JsonReader& json, const SourcesByKey& sources) {
    constexpr double kMostCellsOut = 2500;
    json.allowOnly({"cell_m", "radius_m", "sources"});
    const double cellMetres = json.at("cell_m").number({5, 2000});
    DetailLevel level{cellMetres,
                      json.numberOr("radius_m", {0, std::min(kMostCellsOut * cellMetres, 300e3)}, 0)};
    const std::vector<std::string> keys = keysOf(sources);
    for (const JsonReader& key : json.at("sources").items(1, 8))
        level.sources.push_back(sources.at(keys[key.choice(keys)]));
    return level;
}

std::vector<DetailLevel> readLevels(const JsonReader& layer, const SourcesByKey& sources) {
    std::vector<DetailLevel> levels;
    for (const JsonReader& json : layer.at("levels").items(1, 6)) {
        const DetailLevel level = readLevel(json, sources);
        if (!levels.empty() && (level.cellMetres <= levels.back().cellMetres ||
                                level.radiusMetres <= levels.back().radiusMetres))
            json.fail("each level must have wider cells and a greater radius than the one before");
        levels.push_back(level);
    }
    return levels;
}

std::optional<dvec2> knownLandIn(const JsonReader& elevation) {
    const std::optional<JsonReader> point = elevation.find("known_land");
    return point ? std::optional(point->lonLat()) : std::nullopt;
}

}  // namespace

PlaceSources readPlaceSources(const PlaceSettings& settings) {
    const JsonReader root = sourcesJson(settings.sourcesFile);
    root.version(1);
    root.allowOnly(
        {"version", "time_limit_s", "cache_mib", "sources", "elevation", "landcover", "canopy_height"});
    const std::string base = baseOf(settings.mirror);
    SourcesByKey sources;
    for (const std::string& key : root.at("sources").keys())
        sources[key] = readSource(root.at("sources").at(key), base);
    const JsonReader elevation = root.at("elevation");
    elevation.allowOnly({"canopy_share", "known_land", "levels"});
    const JsonReader landCover = root.at("landcover");
    landCover.allowOnly({"legend", "sea_class", "levels"});
    nlohmann::json cutting = root.json();
    cutting.erase("time_limit_s");
    cutting.erase("cache_mib");
    return {.elevation = readLevels(elevation, sources),
            .landCover = readLevels(landCover, sources),
            .canopy = readLevel(root.at("canopy_height"), sources),
            .canopyShare = elevation.at("canopy_share").number({0, 1}),
            .knownLand = knownLandIn(elevation),
            .legend = landCover.at("legend").text(),
            .seaClass = static_cast<int>(landCover.at("sea_class").integer({0, 255})),
            .timeLimitSeconds = root.at("time_limit_s").number({1, 3600}),
            .cacheBytes = static_cast<uintmax_t>(root.at("cache_mib").integer({0, 1e7})) << 20,
            .hash = hashBytes(cutting.dump(), hashBytes(base))};
}

}  // namespace verdure
