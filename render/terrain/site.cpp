#include "render/terrain/site.hpp"

#include <set>

#include "render/scene/land/region_map.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/species_chooser.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

/// Belts mingle and classes change, so this looks at all the stands of a few hundred metres around.
std::set<size_t> floraAround(const Scene& scene, dvec2 ground) {
    constexpr double kSideUnits = 256;
    constexpr int kCells = 32;
    const dvec2 corner = glm::floor(ground / kSideUnits) * kSideUnits;
    const StandLattice stands =
        sampleStands(scene, sampleGround(scene, {corner, corner + kSideUnits}, kCells));
    const std::unique_ptr<const SpeciesChooser> chooser = speciesChooserOf(scene);
    std::set<size_t> species;
    for (size_t index = 0; index < stands.communities.size(); ++index) {
        const Stand stand{.blend = stands.blend.values()[index], .community = stands.communities[index]};
        for (const auto& [choice, share] : chooser->choicesIn(stand)) {
            if (share > 0) species.insert(choice.species);
        }
    }
    return species;
}

std::vector<std::string> speciesAt(const Scene& scene, dvec2 ground) {
    std::set<size_t> indices(scene.inventorySpecies.begin(), scene.inventorySpecies.end());
    if (scene.flora) indices.merge(floraAround(scene, ground));
    for (size_t index = 0; !scene.flora && index < scene.file.forest.species.size(); ++index)
        indices.insert(index);
    std::set<std::string> names;
    for (const size_t index : indices) {
        if (scene.species[index].kind <= PlantKind::Shrub) names.insert(scene.species[index].name);
    }
    return {names.begin(), names.end()};
}

}  // namespace

SiteReport siteAt(const Scene& scene, dvec2 ground) {
    const double metres = groundHeight(scene, ground);
    const std::span point(&ground, 1);
    const bool isInScene =
        scene.boundsGround.contains(ground) && metresOutsideData(scene, point, 0).front() <= 0;
    const Region& region = scene.regions->leaderAt(ground);
    const auto feltMetres = static_cast<float>(scene.climateHeedsAltitude ? metres : 0);
    return {metres,
            isInScene,
            waterDepths(scene, point, 0).front() >= 0,
            region.name,
            region.koppenAt(scene.regions->settingAt(ground).climate, feltMetres),
            speciesAt(scene, ground)};
}

}  // namespace verdure
