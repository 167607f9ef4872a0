// One plant through the years: how it grows, when it dies or is felled, and what it leaves.
#pragma once

#include "render/plants/placement.hpp"
#include "render/scene/remains.hpp"
#include "render/terrain/stand_rules.hpp"

namespace verdure {

/// A plant from the year in which its size is known.
struct Life {
    SitedPlant start;
    float year;
    GrowthPath growth;
    float pace = 1;  ///< A tree in the shade of others goes along its path more slowly.
    /// The trees that it competes with. A plant that has none is tended, and never dies.
    std::optional<Cohort> cohort;
    float vitality = 1;  ///< See Cohort::yearOfCrowdingOut.
    float openness = 1;  ///< That of its crown's form at the start.
    const Edit* raisedBy = nullptr;
};

/// A tree's final height differs from that of its kind by at most this factor.
constexpr float kMostIndividualGrowth = 1.14F;

/// The path of a plant at a site with this potential: see StandRules::potentialAt.
GrowthPath growthOf(const Species& species, float heightMetres, float potential, float vitality);

/// Follows the plants of one quad to the scene's year.
class Fates {
public:
    /// `edits` are those that touch the quad, in their order.
    Fates(const Scene& scene, const StandRules& rules, std::span<const Edit* const> edits);

    /// It is empty unless the plant is alive, or is dead and still standing. A listed tree that lay in the
    /// year of the data counts until it has rotted.
    std::optional<Plant> standing(const Life& life) const;
    /// Its stump or its fallen trunk, while that lasts. A trunk is not yet set on the ground.
    std::optional<Plant> remains(const Life& life) const;
    /// For undergrowth, which neither grows nor dies.
    bool removes(const Plant& plant) const;

private:
    struct End {
        float deathYear;
        float fallYear;
        const Edit* felling = nullptr;
    };

    End naturalEndOf(const Life& life, const std::optional<Cohort>& cohort, float aliveInYear) const;
    End endOf(const Life& life) const;
    bool takes(const Edit& edit, const Life& life, const End& end) const;
    Plant grown(const Life& life, float year) const;
    Plant asDead(Plant tree, float years) const;
    std::optional<Plant> stumpOf(const Life& life, const End& end) const;
    std::optional<Plant> trunkOf(const Life& life, const End& end) const;

    const Scene& scene_;
    const StandRules& rules_;
    std::span<const Edit* const> edits_;
    float year_;
    Remains remains_;
};

}  // namespace verdure
