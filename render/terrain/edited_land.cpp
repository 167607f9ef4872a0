#include "render/terrain/edited_land.hpp"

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

/// Crowns fall at random, each filling about three quarters of its circle.
float coverOf(const Scene& scene, const Edit& paint) {
    const Species& species = scene.species[paint.species];
    if (species.kind != PlantKind::Tree) return 0;
    const float height = paint.heightMetres.value_or(species.standHeightMetres);
    const float crownArea = 0.75F * kPiF / 4 * square(typicalSize(species, height, 0).crownDiameterMetres);
    constexpr float kShadingHeightMetres = 10;  // A young plantation leaves the grass its light.
    return (1 - std::exp(-crownArea * paint.perHectare / 1e4F)) * saturate(height / kShadingHeightMetres);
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

StandEdits::StandEdits(const Scene& scene, const Box2& box) {
    for (const Edit* edit : editsTouching(scene, box.grown(kEditShadeMetres))) {
        if (edit->fells()) changes_.push_back({edit, 0});
        if (edit->addsPlants() && edit->op == EditOp::Paint)
            changes_.push_back({edit, coverOf(scene, *edit)});
    }
}

float StandEdits::kept(dvec2 point) const {
    float share = 1;
    for (const Change& change : changes_) {
        if (change.edit->fells() && change.edit->area.contains(point)) share *= change.edit->keep;
    }
    return share;
}

float StandEdits::shelter(dvec2 point, float unedited) const {
    constexpr std::array<dvec2, 7> kTaps{
        {{0, 0}, {1, 0}, {-0.62, 0.57}, {0.07, -0.76}, {0.4, 0.52}, {-0.53, -0.1}, {-0.6, -0.75}}};
    float cover = unedited;
    for (const auto& [edit, paintedCover] : changes_) {
        if (!edit->area.bounds().grown(kEditShadeMetres).contains(point)) continue;
        const Area& area = edit->area;
        const auto inside = std::ranges::count_if(
            kTaps, [&](dvec2 tap) { return area.contains(point + kEditShadeMetres * tap); });
        const float edited = edit->fells() ? cover * edit->keep : cover + (1 - cover) * paintedCover;
        cover = glm::mix(cover, edited, static_cast<float>(inside) / kTaps.size());
    }
    return cover;
}

}  // namespace verdure
