#include "render/view/scene_subject.hpp"

#include "render/core/grid_parts.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

constexpr int kSamplesAcross = 128;

std::vector<const GroundRaster*> laterLayersOf(const Scene& scene) {
    std::vector layers{scene.cover.get(), scene.classes.get(), scene.canopy.get(), scene.photo.get()};
    std::erase_if(layers,
                  [&](const GroundRaster* layer) { return layer == nullptr || layer == scene.firstLayer(); });
    return layers;
}

Box2 sharedBounds(const Scene& scene) {
    Box2 shared = scene.boundsGround;
    for (const GroundRaster* layer : laterLayersOf(scene)) {
        // The corners of a raster that is far larger than the scene say nothing of where it lies.
        const dvec2 size = layer->file().size();
        if (glm::length(size) * layer->cellMetres() > 4 * glm::length(scene.boundsGround.size())) continue;
        Box2 own;
        for (int corner = 0; corner < Box2::kCorners; ++corner)
            own.add(layer->groundOf(Box2{dvec2(0), size}.corner(corner)));
        if (own.overlaps(shared)) shared = shared.clippedTo(own);
    }
    return shared;
}

}  // namespace

std::vector<float> coveredByAll(const Scene& scene, std::span<const dvec2> points, double spacingMetres) {
    std::vector<float> outside = metresOutsideData(scene, points, spacingMetres, {-1, 1});
    for (const GroundRaster* layer : laterLayersOf(scene))
        std::ranges::transform(outside, layer->metresOutside(points, spacingMetres, {-1, 1}), outside.begin(),
                               std::ranges::max);
    for (float& value : outside) value = value < 0 ? 1 : 0;
    return outside;
}

Box2 subjectOfLocalScene(const Scene& scene) {
    const Box2 box = sharedBounds(scene);
    const ivec2 size(kSamplesAcross);
    const dvec2 step = box.size() / dvec2(size);
    std::vector<dvec2> points;
    for (const ivec2 cell : cellsWhere(size, [](int /*x*/, int /*y*/) { return true; }))
        points.push_back(box.min + (dvec2(cell) + 0.5) * step);
    const std::vector<float> covered = coveredByAll(scene, points, step.x);
    const std::vector<float> depths = waterDepths(scene, points, step.x);
    const GridCells land = cellsWhere(
        size, [&](int x, int y) { return covered[y * size.x + x] > 0 && depths[y * size.x + x] <= 0; });
    if (land.empty() || 2 * land.size() > points.size()) return box;
    const std::vector<GridCells> parts = PartFinder(size).partsOf(land);
    Box2 subject;
    for (const ivec2 cell : *std::ranges::max_element(parts, {}, &GridCells::size)) {
        subject.add(box.min + dvec2(cell) * step);
        subject.add(box.min + dvec2(cell + 1) * step);
    }
    return subject;
}

}  // namespace verdure
