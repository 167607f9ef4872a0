#include "render/scene/remains.hpp"

#include "render/core/embedded.hpp"
#include "render/species/species_file.hpp"

namespace verdure {
namespace {

Species readEmbedded(const std::string& path) {
    return readSpeciesFile(findEmbedded(path).value(), path);
}

/// They are in the order of the members of Remains.
const std::array<Species, 4>& speciesOfRemains() {
    static const std::array kRead{loadSpecies("snag"), readEmbedded("config/trees/fallen.json"),
                                  loadSpecies("stump"), readEmbedded("config/trees/old_stump.json")};
    return kRead;
}

uint16_t indexIn(const Scene& scene, const Species& species) {
    return static_cast<uint16_t>(
        std::ranges::find(scene.species, species.contentHash, &Species::contentHash) - scene.species.begin());
}

}  // namespace

void addRemains(Scene& scene) {
    for (const Species& species : speciesOfRemains()) {
        if (indexIn(scene, species) == scene.species.size()) scene.species.push_back(species);
    }
}

Remains remainsOf(const Scene& scene) {
    const auto& [snag, trunk, stump, oldStump] = speciesOfRemains();
    return {indexIn(scene, snag), indexIn(scene, trunk), indexIn(scene, stump), indexIn(scene, oldStump)};
}

}  // namespace verdure
