// The user's own trees and stands, in a scene's ground space. See docs/trees.md.
#pragma once

#include "render/geo/polygon_index.hpp"
#include "render/inventory/report.hpp"
#include "render/inventory/tree_index.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The cover of a wood of which the data give only the height or the outline.
constexpr float kClosedCover = 0.8F;

struct InventorySpecies {
    std::string source;
    Species species;
};

/// Shares of an inventory's species.
struct SpeciesMixture {
    std::vector<std::pair<uint8_t, double>> shares;

    /// From a number uniform in [0, 1).
    uint8_t pick(float chance) const;
    template <typename ValueOf>
    float mean(ValueOf valueOfSpecies) const {
        dvec2 sums(0);
        for (const auto& [species, share] : shares) sums += share * dvec2(valueOfSpecies(species), 1);
        return static_cast<float>(sums.x / sums.y);
    }
};

/// What grows in one polygon of a map of stands.
struct MappedStand {
    SpeciesMixture mix;
    float heightMetres = 0;  ///< The mean; 0 where the canopy's heights decide.
    std::optional<float> perHectare;
    std::optional<float> cover;  ///< Empty where other layers decide.
    float blend = 0;
};

/// Immutable once it is in a scene.
struct Inventory {
    const MappedStand* standAt(dvec2 point) const {
        const std::optional<size_t> index = standAreas.find(point);
        return index ? &stands[*index] : nullptr;
    }

    std::vector<InventorySpecies> species;
    std::vector<float> blends;  ///< For each of those, the stand's blend at which it leads.
    /// What dead and fallen trees are drawn as; set if there are any.
    uint8_t snag = 0, log = 0, trunk = 0;
    /// The tree species that the files name, with their shares of the crowns.
    std::vector<SpeciesShare> namedMix;
    bool hasUnknownNames = false;
    /// Those that live in any survey, if the list has several. They are all in the forest's mix in every
    /// year.
    std::vector<uint8_t> speciesOfSurveys;
    /// The layers, with all that reading them decided.
    TableLayer treeReading, standReading;

    TreeIndex trees;  ///< Listed, or found in the canopy's heights.
    TextPool texts;
    PolygonIndex listedAreas;

    std::vector<MappedStand> stands;
    PolygonIndex standAreas;

    bool placesAreMadeUp = false;   ///< Its list has no coordinates.
    bool canopyGivesTrees = false;  ///< If not, any canopy gives the heights of stands.
    bool alone = false;             ///< No tree grows but those of `trees` and `stands`.

    float largestMetres = 0;  ///< No tree of any survey is taller, longer or wider.
    float widestCrownMetres = 0;
    uint64_t contentHash = 0;
    InventoryReport report;
};

inline size_t approximateBytesOf(const Inventory& inventory) {
    constexpr size_t kIndexBytesPerTree = 32;
    return inventory.trees.all().size() * (sizeof(ListedTree) + kIndexBytesPerTree) + inventory.texts.bytes();
}

inline float meanCrownSquareMetres(const Inventory& inventory, const MappedStand& stand, float heightMetres) {
    return stand.mix.mean([&](uint8_t species) {
        return crownSquareMetres(typicalSize(inventory.species[species].species, heightMetres, 0));
    });
}

/// As the stand's file says, or else as many as give it that cover at that height.
inline float treesPerSquareMetre(const Inventory& inventory, const MappedStand& stand, float heightMetres,
                                 float cover) {
    if (stand.perHectare) return *stand.perHectare / 1e4F;
    return -std::log(1 - cover) / (kSpacedCrownGain * meanCrownSquareMetres(inventory, stand, heightMetres));
}

}  // namespace verdure
