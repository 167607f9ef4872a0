#include "render/scene/loading/layer_overlap.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {
namespace {

bool overlaps(const Scene& scene, const GroundRaster& layer) {
    constexpr int kSteps = 8;  // Straight edges bend.
    std::vector<dvec2> points;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column)
            points.push_back(
                glm::mix(scene.bounds.min, scene.bounds.max, dvec2(column, row) / double{kSteps}));
    }
    scene.groundFromCrs->apply(points);
    std::erase_if(points, [](dvec2 point) { return !isFinite(point); });
    Box2 pixels;
    for (const dvec2 pixel : layer.pixelsOf(points, 0)) {
        if (pixel != dvec2(GroundRaster::kNowherePixel)) pixels.add(pixel);
    }
    return pixels.overlaps({dvec2(0), dvec2(layer.file().size())});
}

std::string remedyFor(const Scene& scene, const RasterFile& file) {
    const Box2 own = file.bounds();
    if (scene.bounds.overlaps({{own.min.y, own.min.x}, {own.max.y, own.max.x}}))
        return "its axes look swapped: write it again with easting or longitude first";
    if (!file.crs()) return "it carries no CRS: give the right one with --crs, or as 'crs'";
    const GroundRaster* first = scene.firstLayer();
    if (first == nullptr || first->file().crs()) return "check that both are of one place, and their CRSs";
    return fmt::format("{} carries no CRS: give the right one with --crs, such as --crs {}, or as 'crs'",
                       first->file().path().string(), file.crs()->name());
}

}  // namespace

void checkOverlaps(const Scene& scene, const GroundRaster& layer) {
    if (overlaps(scene, layer)) return;
    const RasterFile& file = layer.file();
    const Crs& crs = file.crs() ? *file.crs() : scene.crs;
    throw InputError(fmt::format("{} does not overlap the scene: it spans {}{}, and the scene {}; {}",
                                 file.path().string(), boxText(file.bounds(), crs),
                                 file.crs() ? " in " + crs.name() : "", boundsText(scene),
                                 remedyFor(scene, file)));
}

}  // namespace verdure
