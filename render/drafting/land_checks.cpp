#include "render/drafting/land_checks.hpp"

#include <fmt/core.h>

#include "render/core/hash.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

constexpr int kSamplesAcross = 128;

struct Samples {
    std::vector<dvec2> points;
    double spacingMetres;

    template <typename Test>
    Samples where(const std::vector<float>& values, Test test) const {
        Samples kept{{}, spacingMetres};
        for (size_t index = 0; index < points.size(); ++index) {
            if (test(values[index])) kept.points.push_back(points[index]);
        }
        return kept;
    }
    double percentOf(const Samples& all) const {
        return 100.0 * static_cast<double>(points.size()) /
               static_cast<double>(std::max<size_t>(all.points.size(), 1));
    }
};

bool isNegative(float value) {
    return value < 0;
}

/// The points are jittered, so that they fall in step with no raster's cells.
Samples samplesOf(const Scene& scene) {
    const dvec2 step = scene.boundsGround.size() / double{kSamplesAcross};
    Samples all{{}, std::min(step.x, step.y) / 16};
    for (int y = 0; y < kSamplesAcross; ++y) {
        for (int x = 0; x < kSamplesAcross; ++x) {
            const dvec2 jitter(unitFloat(hashOf(1, x, y)), unitFloat(hashOf(2, x, y)));
            all.points.push_back(scene.boundsGround.min + (dvec2(x, y) + jitter) * step);
        }
    }
    return all;
}

void checkCoverage(const Scene& scene, const Samples& all, LandFindings& findings) {
    constexpr double kWholePercent = 98;
    for (const GroundRaster* layer :
         {scene.cover.get(), scene.classes.get(), scene.canopy.get(), scene.photo.get()}) {
        if (layer == nullptr || layer == scene.firstLayer()) continue;
        const double percent =
            all.where(layer->metresOutside(all.points, all.spacingMetres, {-1, 1}), isNegative)
                .percentOf(all);
        if (percent >= kWholePercent) continue;
        findings.lines.emplace_back(
            "extent", fmt::format("{} covers {}% of the scene", layer->file().path().filename().string(),
                                  percent < 0.5 ? "under 1" : fmt::format("{:.0f}", percent)));
    }
}

/// The water whose surface is steeper than any but a waterfall's.
Samples steepOf(const Scene& scene, const Samples& wet) {
    constexpr float kSteepestRise = 0.5F;
    const double stepMetres = wet.spacingMetres / 4;
    std::vector<dvec2> probes;
    for (const dvec2 point : wet.points)
        probes.insert(probes.end(), {point, point + dvec2(stepMetres, 0), point + dvec2(0, stepMetres)});
    const std::vector<float> heights = groundHeights(scene, probes, wet.spacingMetres);
    std::vector<float> rises;
    for (size_t first = 0; first < heights.size(); first += 3)
        rises.push_back(glm::length(vec2(heights[first + 1], heights[first + 2]) - heights[first]));
    return wet.where(rises, [&](float metres) { return metres > kSteepestRise * stepMetres; });
}

double classedWaterPercent(const Scene& scene, const Samples& all) {
    std::vector<float> wet;
    for (const dvec2 pixel : scene.classes->pixelsOf(all.points, all.spacingMetres))
        wet.push_back(scene.landCover->census.wetnessAt(pixel) >= Wetness::Water ? -1 : 1);
    return all.where(wet, isNegative).percentOf(all);
}

void checkWater(const Scene& scene, const Samples& all, LandFindings& findings) {
    constexpr double kMostMissingPercent = 10;
    constexpr double kMostSteepPercent = 5;
    const Samples wet =
        all.where(waterDepths(scene, all.points, all.spacingMetres), [](float depth) { return depth > 0; });
    const double percent = wet.percentOf(all);
    const std::optional<double> level = scene.file.waterLevelMetres;
    findings.lines.emplace_back(
        "water",
        fmt::format("{}on {:.1f}% of the scene{}", level ? fmt::format("up to {} m, ", *level) : "", percent,
                    scene.seaMetres
                        ? fmt::format(", with a sea at {} m to the horizon", std::lround(*scene.seaMetres))
                        : ""));
    if (!scene.landCover) return;
    if (const double classed = classedWaterPercent(scene, all); classed > percent + kMostMissingPercent)
        findings.warnings.push_back(
            fmt::format("{}: the classes are {:.0f}% water, but only {:.0f}% is drawn", scene.file.source,
                        classed, percent));
    if (const Samples steep = steepOf(scene, wet);
        steep.points.size() > 10 && steep.percentOf(wet) > kMostSteepPercent) {
        findings.warnings.push_back(
            fmt::format("{}: {:.0f}% of the water lies on steep slopes; check the legend, and that the "
                        "classes and the DEM line up",
                        scene.file.source, steep.percentOf(wet)));
    }
}

/// A scene that was written by hand may leave open what `init` would have settled.
void checkUnits(const Scene& scene, LandFindings& findings) {
    const auto checkHeights = [&](const GroundRaster* layer, std::string_view key) {
        if (layer == nullptr) return;
        const RasterFile& file = layer->file();
        const RasterReading& reading = file.reading();
        if (reading.metresPerUnit || reading.encoding || reading.blackAndWhiteMetres || file.declaresUnit() ||
            !file.crs().value_or(scene.crs).inFeet())
            return;
        findings.warnings.push_back(
            fmt::format("{}: its heights are taken as metres, though its CRS is in feet; set {} to ft or m",
                        file.path().string(), key));
    };
    checkHeights(scene.elevation.get(), "elevation.z_unit");
    checkHeights(scene.canopy.get(), "canopy_height.unit");
    const auto* cover = std::get_if<RasterCover>(&scene.file.forest.cover);
    if (cover != nullptr && scene.cover->summary().high > 0 &&
        cover->fractionPerUnit * scene.cover->summary().high < 0.02)
        findings.warnings.push_back(
            fmt::format("{}: the cover is under 2% everywhere; check forest.cover.unit", scene.file.source));
}

}  // namespace

LandFindings checkLand(const Scene& scene) {
    LandFindings findings;
    if (scene.planet) return findings;
    const Samples all = samplesOf(scene);
    if (scene.file.waterLevelMetres || (scene.landCover && scene.landCover->waterShare() > 0))
        checkWater(scene, all, findings);
    checkCoverage(scene, all.where(metresOutsideData(scene, all.points, all.spacingMetres), isNegative),
                  findings);
    checkUnits(scene, findings);
    return findings;
}

}  // namespace verdure
