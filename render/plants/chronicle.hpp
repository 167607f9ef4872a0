// The plants of a quad in the scene's year, from those of its data.
#pragma once

#include "render/plants/brush.hpp"

namespace verdure {

/// It serves a quad whose site differs from the data. The plants that it is given must be set on the ground,
/// and so are those that it returns.
class Chronicle {
public:
    Chronicle(const Scene& scene, const Quad& quad, const QuadSite& site);

    /// Those that stand, among a layer's own and the ones that edits raise with it.
    std::vector<SitedPlant> standing(PlantLayer layer, std::span<const SitedPlant> sown, float share) const;
    /// The stumps and trunks that they have left.
    std::vector<SitedPlant> remains(PlantLayer layer, std::span<const SitedPlant> sown) const;
    /// Takes out the undergrowth that edits and roads have removed.
    void weed(std::vector<SitedPlant>& undergrowth) const;

private:
    Life lifeOf(const SitedPlant& sited) const;
    /// Takes the plants off the roads and rivers, and gives the rest the shade of the present stand.
    void settle(std::vector<SitedPlant>& plants) const;

    const Scene& scene_;
    const QuadSite& site_;
    std::vector<const Edit*> edits_;
    StandRules rules_;
    Brush brush_;
    Fates fates_;
    bool isTimeless_;  ///< Only roads and rivers change anything.
};

/// Whether trees may have left stumps or trunks on a quad of any level.
bool mayHoldRemains(const Scene& scene, const Quad& quad);
/// The greatest height or crown diameter that a plant can have grown to, from the greatest that any starts
/// with.
float largestGrownMetres(const Scene& scene, float largestAtStartMetres);

}  // namespace verdure
