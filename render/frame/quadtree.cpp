#include "render/frame/quadtree.hpp"

#include "render/scene/inventory.hpp"
#include "shaders/shared.h"

namespace verdure {
namespace {

double largestPlantOf(const Placement& placement) {
    const Scene& scene = placement.scene();
    float largest = largestAddedMetres(scene);
    if (scene.inventory) largest = std::max(largest, scene.inventory->largestMetres);
    const auto consider = [&](const PlantSize& size) {
        largest = std::max({largest, size.heightMetres, size.crownDiameterMetres});
    };
    largest = std::max(largest, placement.stands().largestMetres());
    for (size_t index = 0; index < scene.file.plants.size(); ++index) {
        const Species& species = scene.species[scene.placedSpecies[index]];
        consider(typicalSize(
            species,
            static_cast<float>(scene.file.plants[index].heightMetres.value_or(species.standHeightMetres)),
            1));
    }
    return 1.05 * largestGrownMetres(scene, largest);
}

}  // namespace

Box3 worldBounds(const SurfacePatch& patch, const Box3& inPatch) {
    Box3 bounds;
    for (int corner = 0; corner < Box3::kCorners; ++corner)
        bounds.add(patch.worldAt(inPatch.corner(corner), inPatch.corner(corner).z));
    const dvec3 bulge = (glm::abs(patch.duu) + glm::abs(patch.dvv)) / 4.0 + patch.errorMetres;
    return {bounds.min - bulge, bounds.max + bulge};
}

Quadtree::Quadtree(const Placement& placement, const Surface& surface)
    : scene_(placement.scene()), surface_(surface), largestPlantMetres_(largestPlantOf(placement)) {
    for (const Quad& quad : placement.quadsOfPlacedPlants()) {
        for (int level = 0; level <= quad.level; ++level) abovePlacedPlants_.insert(quad.ancestor(level));
    }
}

WorldQuad Quadtree::place(const Quad& quad, double shiftMetres) const {
    SurfacePatch patch = surface_.patch(quad.box());
    patch.origin.x += shiftMetres;
    const HeightRange heights = heightRangeOf(scene_, quad);
    const Box3 ground = worldBounds(patch, {{0, 0, heights.low}, {1, 1, heights.high}});
    const double overhang = 0.6 * largestPlantMetres_;
    return {quad,
            patch,
            ground,
            {ground.min - dvec3(overhang, overhang, 0),
             ground.max + dvec3(overhang, overhang, largestPlantMetres_)},
            heights.high + largestPlantMetres_};
}

void Quadtree::descend(const std::function<bool(const WorldQuad&)>& visit) const {
    const int faces = scene_.ground->shape().faces;
    const int copies = surface_.repeatMetres() > 0 ? 1 : 0;
    for (int copy = -copies; copy <= copies; ++copy) {
        for (int face = 0; face < faces; ++face)
            descend(Quad::containing(cube::faceBox(face).centre(), 0), copy * surface_.repeatMetres(), visit);
    }
}

void Quadtree::descend(const Quad& quad, double shiftMetres,
                       const std::function<bool(const WorldQuad&)>& visit) const {
    const double widest = surface_.widestPatchMetres();
    const bool enter = quad.sizeMetres() > widest
                           ? quad.box().overlaps(scene_.boundsGround.grown(widest / 16))
                           : surface_.holds(quad.box()) && visit(place(quad, shiftMetres));
    for (int child = 0; enter && child < 4; ++child) descend(quad.child(child), shiftMetres, visit);
}

}  // namespace verdure
