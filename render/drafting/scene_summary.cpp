#include "render/drafting/scene_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/drafting/land_checks.hpp"
#include "render/grass/clump_list.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/scene/land/ways.hpp"
#include "render/species/import/model_size.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

std::string rasterText(const GroundRaster& raster) {
    const RasterFile& file = raster.file();
    const float voidShare = raster.summary().voidShare;
    return fmt::format("{}, {} by {} cells of {:.4g} m, {}{}", file.path().filename().string(), file.size().x,
                       file.size().y, raster.cellMetres(), file.crs() ? file.crs()->name() : "no CRS",
                       voidShare > 0 ? fmt::format(", {:.2g}% void", 100 * voidShare) : "");
}

std::string elevationText(const Scene& scene) {
    if (scene.planet && scene.elevation)
        return fmt::format("{:.0f} to {:.0f} m, from {}", scene.elevation->summary().low,
                           scene.elevation->summary().high, rasterText(*scene.elevation));
    const HeightStatistics heights = scene.relief->statistics();
    if (heights.low == heights.high && !scene.elevation)
        return fmt::format("level, at {:.0f} m", heights.mean);
    return fmt::format("{:.0f} to {:.0f} m, from {}", heights.low, heights.high,
                       scene.elevation ? rasterText(*scene.elevation) : "noise");
}

std::string coverText(const Scene& scene) {
    if (scene.landCover && !scene.cover)
        return fmt::format("{:.0f}% on average, from the classes", 100 * scene.landCover->meanTreeCover());
    if (scene.canopy && !scene.cover && !scene.inventory->canopyGivesTrees)
        return "from the canopy's heights";
    const auto& cover = scene.file.forest.cover;
    if (const auto* even = std::get_if<EvenCover>(&cover))
        return fmt::format("{:.0f}% everywhere", 100 * even->fraction);
    if (const auto* noise = std::get_if<NoiseCover>(&cover)) {
        if (noise->regional) return "the region's, from noise";
        return fmt::format("{:.0f}% on {:.0f}% of the land, from noise", 100 * noise->fraction,
                           100 * noise->woodedShare);
    }
    const double meanPercent =
        100 * std::get<RasterCover>(cover).fractionPerUnit * scene.cover->summary().mean;
    return fmt::format("{:.0f}% on average, from {}", meanPercent, rasterText(*scene.cover));
}

std::string classesText(const LandCover& cover) {
    const auto found = std::ranges::count_if(cover.census.shares, [](float share) { return share > 0; });
    return fmt::format("{} of the legend {}, {:.3g}% water, from {}", found,
                       std::filesystem::path(cover.legend.source).filename().string(),
                       100 * cover.waterShare(), rasterText(cover.raster));
}

std::string grassMapText(const Scene& scene) {
    const GrassMap& map = *scene.grassMap;
    return fmt::format("{}, {} by {} pixels of {:.3g} m", scene.file.grassMap->file.filename().string(),
                       map.size().x, map.size().y, map.pixelMetres());
}

std::string sizeText(const Scene& scene) {
    if (scene.planet) return "a planet as large as the Earth";
    const auto metresAlong = [&](dvec2 axis) {
        const dvec2 half = axis * scene.bounds.size() / 2.0;
        const CrsTransform& toGround = *scene.groundFromCrs;
        return glm::distance(toGround(scene.bounds.centre() - half), toGround(scene.bounds.centre() + half));
    };
    const dvec2 metres(metresAlong({1, 0}), metresAlong({0, 1}));
    if (std::max(metres.x, metres.y) < 1000) return fmt::format("{:.0f} by {:.0f} m", metres.x, metres.y);
    return fmt::format("{:.1f} by {:.1f} km", metres.x / 1000, metres.y / 1000);
}

std::string listText(const std::vector<std::string>& names) {
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

/// Either the trees and shrubs that the scene names, or else its dead wood, stones and undergrowth.
std::vector<std::string> speciesNames(const Scene& scene, bool trees) {
    const size_t firstOfFloor = scene.firstFloorSpecies.value_or(scene.species.size());
    std::vector<std::string> names;
    for (size_t index = 0; index < scene.species.size(); ++index) {
        const Species& species = scene.species[index];
        const bool isTree =
            index < firstOfFloor && (species.kind == PlantKind::Tree || species.kind == PlantKind::Shrub);
        if (isTree == trees && !isAmong(species.name, names)) names.push_back(species.name);
    }
    return names;
}

std::string waysText(const Scene& scene, bool rivers) {
    double metres = 0;
    Box2 widths;
    std::set<std::string> surfaces;
    for (const WayPointer& way : scene.ways[0]->all()) {
        if (way->isRiver() != rivers) continue;
        metres += lengthMetresOf(way->points);
        if (!rivers) surfaces.insert(", " + roadSurfaceNames().at(static_cast<size_t>(way->kind)));
        widths.add(dvec2(way->widthMetres));
    }
    const std::string widest = widths.size().x > 0 ? fmt::format(" to {:.1f}", widths.max.x) : "";
    return fmt::format("{:.1f} km, {:.1f}{} m wide{}", metres / 1000, widths.min.x, widest,
                       fmt::join(surfaces, ""));
}

}  // namespace

std::string sceneSummary(const Scene& scene) {
    std::string text;
    const auto line = [&](std::string_view label, const std::string& value) {
        text += fmt::format("  {:<10} {}\n", label, value);
    };
    line("size", sizeText(scene));
    line("bounds", boundsText(scene));
    line("lon, lat", boxText(scene.boundsLonLat, Crs::lonLat()));
    if (const Region* region = scene.regions->only())
        line("region", fmt::format("{} ({})", region->name, region->koppen));
    line("elevation", elevationText(scene));
    if (!scene.inventory || !scene.inventory->alone) line("cover", coverText(scene));
    if (scene.landCover) line("classes", classesText(*scene.landCover));
    const LandFindings land = checkLand(scene);
    for (const auto& [label, finding] : land.lines) line(label, finding);
    if (scene.photo) line("imagery", rasterText(*scene.photo));
    if (scene.clumps)
        line("clumps",
             fmt::format("{}, from {}", scene.clumps->size(), scene.file.clumpFile->filename().string()));
    if (scene.grassMap) line("grass map", grassMapText(scene));
    for (const std::string& found :
         scene.inventory ? scene.inventory->report.found : std::vector<std::string>())
        line(found.substr(0, found.find('\t')), found.substr(found.find('\t') + 1));
    for (const bool rivers : {false, true}) {
        if (rivers ? scene.file.rivers : scene.file.roads)
            line(rivers ? "rivers" : "roads", waysText(scene, rivers));
    }
    line("year", std::to_string(scene.year));
    line("species", listText(speciesNames(scene, true)));
    if (const std::vector<std::string> low = speciesNames(scene, false); !low.empty())
        line("others", listText(low));
    for (const Species& one : scene.species) {
        if (const std::string rescaling = rescalingOf(one); !rescaling.empty()) line("scaled", rescaling);
    }
    line("views", listText(keysOf(scene.file.views)));
    for (const std::string& warning : land.warnings) line("warning", warning);
    return text;
}

std::vector<std::string> sceneWarnings(const Scene& scene) {
    std::vector<std::string> warnings;
    if (scene.inventory) warnings = scene.inventory->report.warnings;
    if (scene.landCover && !scene.landCover->census.unlisted.empty())
        warnings.push_back(scene.landCover->unlistedText());
    if (scene.file.waterLevelMetres > scene.relief->statistics().high)
        warnings.push_back(fmt::format("{}: the water's level is above all the land", scene.file.source));
    if (scene.clumps) std::ranges::copy(scene.clumps->warnings(), std::back_inserter(warnings));
    return warnings;
}

void printWarnings(const Scene& scene) {
    for (const std::string& warning : sceneWarnings(scene)) fmt::print(stderr, "Warning: {}\n", warning);
}

}  // namespace verdure
