// What edits do to single plants. They add and remove whole plants, so all the others stay as they were.
#pragma once

#include "render/plants/placement.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {

/// The edits that touch one quad of plants.
class Brush {
public:
    Brush(const Scene& scene, const Quad& quad);

    bool fells() const { return std::ranges::any_of(edits_, &Edit::fells); }
    /// Those planted and painted, whether or not they are removed later. They are not yet set on the ground.
    std::vector<Plant> added() const;
    bool removes(const Plant& plant) const;
    /// Empty for what is too small to leave one, or is no tree.
    std::optional<Plant> stumpOf(const Plant& removed) const;

private:
    void paint(const Edit& edit, std::vector<Plant>& plants) const;
    Plant grow(const Edit& edit, uint32_t rank, dvec2 ground) const;

    const Scene& scene_;
    Quad quad_;
    std::vector<const Edit*> edits_;
};

/// Whether edits may add plants, or stumps, to a quad of any level.
bool editsAddPlants(const Scene& scene, const Quad& quad);
bool editsLeaveStumps(const Scene& scene, const Quad& quad);
/// The greatest height or crown diameter of a plant that edits add.
float largestAddedMetres(const Scene& scene);

}  // namespace verdure
