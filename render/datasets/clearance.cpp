#include "render/datasets/clearance.hpp"

#include "render/bake/surfels.hpp"
#include "render/core/cache.hpp"
#include "shaders/records.h"

namespace verdure {
namespace {

/// It leaves room for branches that sway, and keeps a single leaf from filling the picture.
constexpr double kSpareMetres = 0.8;
/// No crown reaches further from its trunk.
constexpr double kWidestReachMetres = 30;

/// How far a model reaches from its axis at each height. A gap between two limbs is thus still inside the
/// crown.
struct Profile {
    static constexpr int kBands = 24;

    static int bandAt(double shareOfHeight) {
        return static_cast<int>(std::clamp(shareOfHeight * kBands, 0.0, kBands - 1.0));
    }
    static size_t bytes() { return sizeof(Profile); }

    std::array<float, kBands> radiiInCrowns{};  ///< Over the crown's diameter.
};

std::shared_ptr<const Profile> profileOf(const ModelSource& source) {
    static Cache<uint64_t, Profile> cache("model_summaries");
    return cache.get(source.key(), [&] {
        const gpu::ModelRecord model = modelSummaryOf(source)->shape.model;
        const float crownMetres = std::min(model.crownMetres, model.filledCrownMetres);
        Profile profile;
        for (int column = 0; column < gpu::viewsInRow(0); ++column) {
            const auto surfels = surfelsOf(source, 0, column, 0);
            for (const Surfel& surfel : surfels->all) {
                float& radius =
                    profile.radiiInCrowns.at(Profile::bandAt(surfel.position.z / model.heightMetres));
                radius = std::max(radius, glm::length(vec2(surfel.position)) / crownMetres);
            }
        }
        return profile;
    });
}

bool touches(const Scene& scene, const gpu::PackedPlant& packed, const PlantStance& plant,
             const dvec3& place) {
    const double height = plant.size.heightMetres;
    const double rise = place.z - plant.elevationMetres;
    const dvec2 offset = scene.ground->metresPerUnit(plant.ground) * (dvec2(place) - plant.ground);
    // The renderer would leave this plant out, and the views of a set must all show the same scene.
    if (gpu::layerOfKind(packed.kind) == gpu::kUndergrowthLayer &&
        gpu::crowdsTheEye(-vec3(offset, rise), plant.size.heightMetres, plant.size.crownDiameterMetres))
        return true;
    const double apart =
        glm::distance(offset, std::clamp(rise, 0.0, height) * dvec2(plant.lean)) - kSpareMetres;
    if (rise > height + kSpareMetres || apart > plant.size.crownDiameterMetres) return false;
    const auto profile = profileOf({scene.species[gpu::speciesOfKind(packed.kind)],
                                    static_cast<int>(gpu::variantOfKind(packed.kind)), /*leafless=*/false});
    double radius = plant.size.dbhCentimetres / 100;  // Twice the trunk's, for its flare.
    for (int band = Profile::bandAt((rise - kSpareMetres) / height);
         band <= Profile::bandAt((rise + kSpareMetres) / height); ++band)
        radius = std::max<double>(radius, profile->radiiInCrowns.at(band) * plant.size.crownDiameterMetres);
    return apart < radius;
}

}  // namespace

std::vector<PlantStance> treesNear(const Placement& placement, dvec2 ground, double metres) {
    std::vector<PlantStance> trees;
    for (const auto& tile :
         plantTilesOver(placement, Box2{ground, ground}.grown(metres), /*withUndergrowth=*/false)) {
        for (const gpu::PackedPlant& packed : tile->plants) {
            const PlantStance tree(packed, tile->key.quad);
            if (glm::distance(tree.ground, ground) <= metres) trees.push_back(tree);
        }
    }
    return trees;
}

bool isClearOfPlants(const Placement& placement, const dvec3& place) {
    const Box2 around = Box2{dvec2(place), dvec2(place)}.grown(kWidestReachMetres);
    for (const auto& tile : plantTilesOver(placement, around, /*withUndergrowth=*/true)) {
        for (const gpu::PackedPlant& packed : tile->plants) {
            if (touches(placement.scene(), packed, {packed, tile->key.quad}, place)) return false;
        }
    }
    return true;
}

}  // namespace verdure
