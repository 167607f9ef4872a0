// The plants that edits raise: those that they plant and paint, and those that come up after a felling.
#pragma once

#include "render/plants/life.hpp"

namespace verdure {

/// Raises the plants of the edits that touch one quad.
class Brush {
public:
    /// `edits` are those that touch the quad, in their order.
    Brush(const Scene& scene, const Quad& quad, const QuadSite& site, const StandRules& rules,
          std::span<const Edit* const> edits)
        : scene_(scene), quad_(quad), site_(site), rules_(rules), edits_(edits) {}

    /// Appends those that are drawn with a layer, and whose turn is below `share`, whatever befalls them
    /// later. Stands of trees are drawn with the forest, if there is one, and so give way to its far canopy.
    /// The plants are not yet set on the ground.
    void addLives(PlantLayer layer, float share, std::vector<Life>& lives) const;

private:
    /// A point of an edit's pattern that lies in its area, on dry land.
    struct Spot {
        PlantId id;
        StandSite site;
        Random random;
    };

    std::vector<Spot> spotsOf(const Edit& edit, float perHectare, float share) const;
    float ranksFor(const Edit& edit, float perHectare) const;
    Spot spotOf(const Edit& edit, uint32_t rank, dvec2 ground) const;
    Life planted(const Edit& edit, Spot spot) const;
    void addRegrowth(const Edit& felling, float share, std::vector<Life>& lives) const;
    void addRegrowthOfSurvey(const Edit& felling, float share, std::vector<Life>& lives) const;
    Life seedling(const Edit& felling, Spot spot, const Generation& generation, float lateness) const;

    const Scene& scene_;
    Quad quad_;
    const QuadSite& site_;
    const StandRules& rules_;
    std::span<const Edit* const> edits_;
};

/// Whether edits may add plants that are drawn with a layer, or stumps, to a quad of any level.
bool editsAddPlants(const Scene& scene, PlantLayer layer, const Quad& quad);
bool editsLeaveStumps(const Scene& scene, const Quad& quad);
/// The greatest height or crown diameter that a plant has when an edit adds it.
float largestAddedMetres(const Scene& scene);

}  // namespace verdure
