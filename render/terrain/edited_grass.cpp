#include "render/terrain/edited_grass.hpp"

namespace verdure {
namespace {

void editGrassAt(const Edit& edit, Land& land) {
    const float grass = edit.removes() ? land.grass * edit.keep : 1;
    if (edit.removes()) {
        float& soil = land.ground[indexOf(GroundKind::Soil)];
        soil = saturate(soil + land.grass - grass);
        land.ground[indexOf(GroundKind::Turf)] *= edit.keep;
        land.flowers *= edit.keep;
    } else {
        land = {.flowers = edit.flowers ? 1.0F : 0.0F, .marked = 1, .dryness = land.dryness};
        land.ground[indexOf(GroundKind::Turf)] = 1;
    }
    land.grass = grass;
}

}  // namespace

void editGrass(const Scene& scene, std::span<const dvec2> points, std::span<Land> lands) {
    if (!scene.edits) return;
    for (const Edit* edit : editsTouching(scene, boundsOf(points))) {
        for (size_t index = 0; index < points.size() && edit->plants == EditedPlants::Grass; ++index) {
            if (edit->area.contains(points[index])) editGrassAt(*edit, lands[index]);
        }
    }
}

}  // namespace verdure
