#include "render/frame/labeller.hpp"

#include <glm/packing.hpp>

#include "render/core/parallel.hpp"
#include "render/scene/coordinates.hpp"
#include "render/terrain/openings.hpp"

namespace verdure {
namespace {

static_assert(PixelClass{gpu::kSkyClass} == PixelClass::Sky &&
              PixelClass{gpu::kGroundClass} == PixelClass::Ground &&
              PixelClass{gpu::kWaterClass} == PixelClass::Water &&
              PixelClass{gpu::kGrassClass} == PixelClass::Grass &&
              PixelClass{gpu::kTrunkClass} == PixelClass::Trunk &&
              PixelClass{gpu::kFoliageClass} == PixelClass::Foliage);

template <typename T>
void setIfWanted(Grid<T>& grid, ivec2 pixel, const T& value) {
    if (grid.width() > 0) grid.at(pixel.x, pixel.y) = value;
}

gpu::PixelLabel groundFacing(const Camera& camera) {
    const vec3 normal = -camera.forward;
    return {.depthMetres = 0,
            .classAndOwner = gpu::kGroundClass << 24 | gpu::kNoOwner,
            .normal = {glm::packSnorm2x16(vec2(normal)), glm::packSnorm2x16({normal.z, 0})}};
}

const gpu::PackedPlant& plantOf(const PlantPlan& plan, uint32_t instance) {
    const PageSource& page = plan.sources.at(instance / gpu::kPagePlants);
    return page.tile->plants.at(page.part * gpu::kPagePlants + instance % gpu::kPagePlants);
}

/// A fallen tree is drawn as a log of the forest's floor, but is in the forest's tile.
bool isFallen(const PageSource& page, const gpu::PackedPlant& plant) {
    return page.layer == PlantLayer::Forest && gpu::layerOfKind(plant.kind) == gpu::kUndergrowthLayer;
}

/// Whether a pixel shows the ground or something low on it, and not a tree or the far canopy.
bool isLow(const PlantPlan& plan, const gpu::PixelLabel& label) {
    const uint32_t owner = label.classAndOwner & gpu::kNoOwner;
    if (owner == gpu::kNoOwner) return label.classAndOwner >> 24 != gpu::kFoliageClass;
    return glm::unpackHalf2x16(plantOf(plan, owner).heightAndCrown).x < kGreenedUpMetres;
}

}  // namespace

Labeller::Labeller(const Scene& scene, const View& view, const GroundSection& section)
    : scene_(scene), view_(view), section_(section), earth_(groundFacing(view.camera)) {
    const auto sizeOf = [&](Layer layer) {
        return view.layers.contains(layer) ? view.camera.sizePixels : ivec2(0);
    };
    labels_ = {Grid<float>(sizeOf(Layer::Depth)), Grid<PixelClass>(sizeOf(Layer::Class)),
               Grid<uint32_t>(sizeOf(Layer::Instance)), Grid<vec3>(sizeOf(Layer::Normal))};
    if (view.layers.contains(Layer::Instance)) labels_.depthsMetres = Grid<float>(view.camera.sizePixels);
    labels_.trunks = Grid<uint8_t>(sizeOf(Layer::Instance));
    if (view.layers.contains(Layer::Edit) || view.measuresAlteration) {
        labels_.edits = Grid<uint32_t>(view.camera.sizePixels);
        labels_.land = Grid<uint8_t>(view.camera.sizePixels);
    }
    if (!view.layers.contains(Layer::Normal)) return;
    const dvec2 ground = view.surface->groundOf(view.camera.eye);
    const dvec2 north = inWorld(*view.surface, ground, scene.ground->trueNorthAt(ground));
    trueFromWorld_ = {dvec3(north.y, north.x, 0), dvec3(-north.x, north.y, 0), dvec3(0, 0, 1)};
}

void Labeller::add(const Piece& piece, const PlantPlan& plan, const Grid<gpu::PixelLabel>& pixels) {
    for (int y = 0; y < pixels.height(); ++y) {
        for (int x = 0; x < pixels.width(); ++x) {
            const ivec2 pixel = piece.originPixels + ivec2(x, y);
            addPixel(pixel, plan, section_.shareAt(pixel) > 0.5F ? earth_ : pixels.at(x, y));
        }
    }
    if (labels_.edits.width() > 0 && scene_.edits)
        parallelFor(pixels.height(),
                    [&](size_t y) { addOpenings(piece, plan, pixels, static_cast<int>(y)); });
}

void Labeller::addOpenings(const Piece& piece, const PlantPlan& plan, const Grid<gpu::PixelLabel>& pixels,
                           int y) {
    const auto isInLandform = [&](dvec2 ground) {
        return view_.landform.empty() ||
               std::ranges::any_of(view_.landform, [&](const Area& area) { return area.contains(ground); });
    };
    std::vector<ivec2> lowPixels;
    std::vector<dvec2> points;
    for (int x = 0; x < pixels.width(); ++x) {
        const ivec2 pixel = piece.originPixels + ivec2(x, y);
        const gpu::PixelLabel& label = pixels.at(x, y);
        const auto drawn = static_cast<PixelClass>(label.classAndOwner >> 24);
        if (drawn == PixelClass::Sky || drawn == PixelClass::Water || section_.shareAt(pixel) > 0.5F)
            continue;
        const dvec2 ground =
            view_.surface->groundOf(view_.camera.unproject(dvec2(pixel) + 0.5, label.depthMetres));
        labels_.land.at(pixel.x, pixel.y) = isInLandform(ground) ? 1 : 0;
        if (!isLow(plan, label)) continue;
        lowPixels.push_back(pixel);
        points.push_back(ground);
    }
    const std::vector<uint32_t> numbers = openingsAt(scene_, points);
    for (size_t index = 0; index < numbers.size(); ++index)
        labels_.edits.at(lowPixels[index].x, lowPixels[index].y) = numbers[index];
}

void Labeller::addPixel(ivec2 pixel, const PlantPlan& plan, const gpu::PixelLabel& label) {
    constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();
    const auto drawn = static_cast<PixelClass>(label.classAndOwner >> 24);
    const uint32_t owner = label.classAndOwner & gpu::kNoOwner;
    const bool sky = drawn == PixelClass::Sky;
    const dvec3 normal(glm::unpackSnorm2x16(label.normal.x), glm::unpackSnorm2x16(label.normal.y).x);
    setIfWanted(labels_.depthsMetres, pixel, sky ? kNothing : label.depthMetres);
    setIfWanted(labels_.normals, pixel, sky ? vec3(kNothing) : vec3(trueFromWorld_ * normal));
    setIfWanted(labels_.classes, pixel, owner == gpu::kNoOwner ? drawn : addPlantPixel(pixel, plan, label));
}

PixelClass Labeller::addPlantPixel(ivec2 pixel, const PlantPlan& plan, const gpu::PixelLabel& label) {
    constexpr float kLeastSaplingMetres = 1;
    const uint32_t instance = label.classAndOwner & gpu::kNoOwner;
    const PageSource& page = plan.sources.at(instance / gpu::kPagePlants);
    const gpu::PackedPlant& plant = plantOf(plan, instance);
    const PlantKind kind = scene_.species[gpu::speciesOfKind(plant.kind)].kind;
    if (kind == PlantKind::Object && !isFallen(page, plant)) return PixelClass::Object;
    const bool isSapling =
        kind == PlantKind::Tree && glm::unpackHalf2x16(plant.heightAndCrown).x >= kLeastSaplingMetres;
    if (labels_.instances.width() > 0 && (!isUndergrowth(page.layer) || isSapling))
        addTreePixel(pixel, page, page.part * gpu::kPagePlants + instance % gpu::kPagePlants, label);
    return isUndergrowth(page.layer) ? PixelClass::Undergrowth
                                     : static_cast<PixelClass>(label.classAndOwner >> 24);
}

void Labeller::addTreePixel(ivec2 pixel, const PageSource& page, uint32_t inTile,
                            const gpu::PixelLabel& label) {
    const Quad& quad = page.tile->key.quad;
    const gpu::PackedPlant& plant = page.tile->plants[inTile];
    const auto [entry, isNew] = numbers_.try_emplace({quad, page.layer, inTile}, labels_.plants.size());
    if (isNew) labels_.plants.push_back({page.layer, quad, inTile, page.tile->withOvertopped});
    const bool isTrunk = label.classAndOwner >> 24 == gpu::kTrunkClass &&
                         (isFallen(page, plant) || liesOnTrunk(pixel, label.depthMetres, {plant, quad}));
    labels_.plants[entry->second].add(pixel, isTrunk);
    labels_.instances.at(pixel.x, pixel.y) = entry->second + 1;
    labels_.trunks.at(pixel.x, pixel.y) = isTrunk ? 1 : 0;
}

/// The trunk is the wood near the tree's axis. Trunks are crooked, so the margin grows with the height. A
/// card's depth is rough, so only the distance across the line of sight counts.
bool Labeller::liesOnTrunk(ivec2 pixel, float depthMetres, const PlantStance& tree) const {
    constexpr double kFlare = 1.6;
    constexpr double kWanderPerMetre = 0.04;
    const Camera& camera = view_.camera;
    const dvec2 centre = dvec2(pixel) + 0.5;
    const dvec3 point = camera.unproject(centre, depthMetres);
    const dvec3 sight = glm::normalize(camera.unproject(centre, depthMetres + 1) - point);
    const dvec3 fromFoot = point - view_.surface->worldOf(tree.ground, tree.elevationMetres);
    const dvec3 offAxis(dvec2(fromFoot) - fromFoot.z * dvec2(tree.lean), 0);
    const double pixelMetres = (camera.orthographic ? 1 : depthMetres) / camera.pixelScale;
    return glm::length(glm::cross(offAxis, sight)) <=
           kFlare * tree.size.dbhCentimetres / 200 + kWanderPerMetre * std::abs(fromFoot.z) + pixelMetres;
}

}  // namespace verdure
