#include "render/plants/brush.hpp"

#include "render/plants/pattern.hpp"
#include "render/species/variant_choice.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

constexpr float kPaintedHeightDeviation = 0.1F;
constexpr float kClosedPerHectare = 150;  ///< Painted more densely, trees have the form of a stand.
constexpr float kLeastStumpDbhCentimetres = 7;

bool isTree(const Species& species) {
    return species.kind == PlantKind::Tree || species.kind == PlantKind::Snag;
}

/// Saplings count as shrubs, and an object goes with the trees unless it is part of the forest's floor.
bool isAmong(EditedPlants plants, const Species& species, PlantLayer layer) {
    if (isUndergrowth(layer)) return plants == EditedPlants::Shrubs && species.kind != PlantKind::Object;
    return plants == (species.kind == PlantKind::Shrub ? EditedPlants::Shrubs : EditedPlants::Trees);
}

/// `deviations` is from the mean height of a painted stand.
PlantSize sizeOf(const Species& species, const Edit& edit, float deviations) {
    const float spread = edit.op == EditOp::Paint ? 1 + kPaintedHeightDeviation * deviations : 1;
    const float height = spread * edit.heightMetres.value_or(species.standHeightMetres);
    const PlantSize usual =
        typicalSize(species, height, saturate(1 - edit.perHectare / (2 * kClosedPerHectare)));
    return {height, edit.crownDiameterMetres.value_or(usual.crownDiameterMetres),
            edit.dbhCentimetres.value_or(usual.dbhCentimetres)};
}

}  // namespace

Brush::Brush(const Scene& scene, const Quad& quad)
    : scene_(scene), quad_(quad), edits_(editsTouching(scene, quad.box())) {}

Plant Brush::grow(const Edit& edit, uint32_t rank, dvec2 ground) const {
    const Species& species = scene_.species[edit.species];
    Random random(hashOf(0xed17, edit.seed, quad_.x, quad_.y, rank));
    const uint32_t variantBits = random.bits();
    const PlantSize size = sizeOf(species, edit, random.bell());
    return {
        .id = {PlantLayer::Edited, {quad_.x, quad_.y}, edit.number * kPatternPoints + rank},
        .ground = ground,
        .species = static_cast<uint16_t>(edit.species),
        .variant = variantFor(species, size.heightMetres, edit.perHectare < kClosedPerHectare, variantBits),
        .size = size,
        .yawRadians = 2 * kPiF * random.unit(),
        .traits = random.bits()};
}

void Brush::paint(const Edit& edit, std::vector<Plant>& plants) const {
    // Each stroke has its own turn of the pattern, or two strokes would plant on the same spots.
    const uint32_t quadHash = hashOf(0xed17, edit.seed, quad_.x, quad_.y);
    const vec2 shift =
        kPlantQuadMetres * vec2(unitFloat(hashOf(edit.seed, 1)), unitFloat(hashOf(edit.seed, 2)));
    const float wanted = edit.perHectare * squareMetresOf(scene_, quad_) / 1e4F + unitFloat(quadHash);
    std::vector<dvec2> points(std::min(static_cast<int>(wanted), kPatternPoints));
    for (size_t rank = 0; rank < points.size(); ++rank)
        points[rank] = quad_.origin() + dvec2(glm::mod(patternFor(quadHash)[rank] + shift, kPlantQuadMetres));
    const std::vector<float> depths = waterDepths(scene_, points, 0);
    for (uint32_t rank = 0; rank < points.size(); ++rank) {
        if (depths[rank] < 0 && edit.area.contains(points[rank]))
            plants.push_back(grow(edit, rank, points[rank]));
    }
}

std::vector<Plant> Brush::added() const {
    std::vector<Plant> plants;
    for (const Edit* edit : edits_) {
        if (!edit->addsPlants()) continue;
        const dvec2 at = edit->area.bounds().centre();
        if (edit->op == EditOp::Paint) paint(*edit, plants);
        if (edit->op == EditOp::Plant && Quad::containing(at, quad_.level) == quad_)
            plants.push_back(grow(*edit, 0, at));
    }
    return plants;
}

bool Brush::removes(const Plant& plant) const {
    const uint32_t addedBy = plant.id.layer == PlantLayer::Edited ? plant.id.point / kPatternPoints : 0;
    return std::ranges::any_of(edits_, [&](const Edit* edit) {
        return edit->removes() && edit->number > addedBy &&
               isAmong(edit->plants, scene_.species[plant.species], plant.id.layer) &&
               unitFloat(hashOf(plant.traits, edit->seed)) >= edit->keep && edit->area.contains(plant.ground);
    });
}

std::optional<Plant> Brush::stumpOf(const Plant& removed) const {
    if (!isTree(scene_.species[removed.species]) || removed.size.dbhCentimetres < kLeastStumpDbhCentimetres)
        return std::nullopt;
    const float faceMetres = 1.15F * removed.size.dbhCentimetres / 100;
    Plant stump = removed;
    stump.id.layer = PlantLayer::Undergrowth;
    stump.species = static_cast<uint16_t>(scene_.edits->stumpSpecies().value());
    stump.variant = 0;
    stump.size = {0.18F + faceMetres * (0.3F + 0.3F * unitFloat(removed.traits)), 2 * faceMetres, 0};
    stump.lean = vec2(0);
    stump.listed.reset();
    return stump;
}

bool editsAddPlants(const Scene& scene, const Quad& quad) {
    return std::ranges::any_of(editsTouching(scene, quad.box()), &Edit::addsPlants);
}

bool editsLeaveStumps(const Scene& scene, const Quad& quad) {
    return std::ranges::any_of(editsTouching(scene, quad.box()), &Edit::fells);
}

float largestAddedMetres(const Scene& scene) {
    float largest = 0;
    for (const Edit* edit : editsTouching(scene, kEverywhere)) {
        if (!edit->addsPlants()) continue;
        const PlantSize size = sizeOf(scene.species[edit->species], *edit, 3);
        largest = std::max({largest, size.heightMetres, size.crownDiameterMetres});
    }
    return largest;
}

}  // namespace verdure
