// How the stand at a point grows, what a felling takes of it, and what comes up after one. Single trees and
// the far canopy both follow these rules. See docs/years.md.
#pragma once

#include <map>

#include "render/scene/edits/edit.hpp"
#include "render/terrain/cohort.hpp"
#include "render/terrain/species_chooser.hpp"

namespace verdure {

/// A point of the forest as the scene's data have it.
struct StandSite {
    dvec2 point;
    Stand stand;  ///< Its cover is that of generated trees alone.
    float wholeCover;
    float belowTreeLineMetres;
};

/// Some of a stand's crowns.
struct StandPart {
    size_t species;
    float share;
    float stems;  ///< The share of a new generation's trees that gives it that share of the crowns.
    /// These are set for the trees of a list: the diameter in the year of the data, and the list's name for
    /// it.
    float dbhCentimetres = 0;
    std::string_view recorded;
};

/// Trees that start together.
struct Generation {
    Cohort cohort;
    std::span<const StandPart> parts;
    float perHectare = 0;  ///< This is set only for those that an edit raises.
};

/// Seedlings take some years to come up after a felling. This is the mean.
constexpr float kSeedingYears = 2.5F;

/// Nothing comes up after a felling that leaves this share of the crowns, or more.
constexpr float kMostKeptForRegrowth = 0.5F;

/// It remembers the species of places, and so serves one thread. The scene must outlive it.
class StandRules {
public:
    explicit StandRules(const Scene& scene);

    /// The height that a species' canopy trees reach in the end, over its stand height.
    float potentialAt(const StandSite& site) const;
    /// No site has more.
    static float mostPotential(const Scene& scene);

    Cohort originalAt(const StandSite& site) const;
    /// The species that stand round the point in the data.
    std::span<const StandPart> partsAt(const StandSite& site) const;
    Generation plantedBy(const Edit& paint, const StandSite& site) const;
    /// What comes up by itself after a felling that left `keptShare` of the crowns. It is empty if nothing
    /// does.
    std::optional<Generation> regrowthAfter(const Edit& felling, float keptShare,
                                            const StandSite& site) const;

    /// The share of a generation's crowns that a felling leaves.
    float keptBy(const Edit& felling, const Generation& generation) const;
    /// The share of the natural seedlings that are left when a planting follows the felling.
    static float sparedBy(const Edit& paint, const Edit& felling);
    /// How long a planting of this size has grown on its ground, as far as it is dense enough to be a stand.
    float yearsGrownBefore(const Edit& paint) const;

private:
    std::vector<StandPart> listedPartsIn(dvec2 corner) const;
    Generation raised(std::span<const StandPart> parts, const StandSite& site, float year, float heightMetres,
                      float perHectare, float fullDepth) const;

    const Scene& scene_;
    std::unique_ptr<const SpeciesChooser> chooser_;
    HeightCurve forestCurve_;
    mutable std::map<std::tuple<const void*, int, int>, std::vector<StandPart>> parts_;
};

}  // namespace verdure
