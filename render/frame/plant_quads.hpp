#pragma once

#include <map>

#include "render/core/deadline.hpp"
#include "render/frame/plant_plan.hpp"

namespace verdure {

/// Gathers the quads of plants that a frame needs, and has their tiles produced.
class PlantQuads {
public:
    PlantQuads(const Placement& placement, const Frustum& frustum, const SelectionRules& rules,
               const Deadline& deadline)
        : placement_(placement), frustum_(frustum), rules_(rules), deadline_(deadline) {}

    void addSeen(const QuadSelection& selection);
    /// In view or not. Returns false, having produced nothing, if there would be more than `maxQuads` in all.
    bool addCasters(const Quadtree& tree, const SunSpace& space, std::span<const ShadowArea> areas,
                    size_t maxQuads);

    const std::vector<PlantQuad>& all() const { return quads_; }
    size_t pages() const;
    /// The box is in the sun's space.
    Box3 casterBounds(const SunSpace& space, size_t cascade) const;

private:
    /// A tile that has yet to be produced.
    struct Wanted {
        size_t index;
        Quad quad;
        Portion portion;
    };
    struct Known {
        size_t index;
        float share;
    };

    /// Asks for at least that share of the quad's plants.
    void add(const WorldQuad& world, PlantLayer layer, float share = 1);
    void produceWanted();

    const Placement& placement_;
    const Frustum& frustum_;
    SelectionRules rules_;
    Deadline deadline_;
    std::vector<PlantQuad> quads_;
    std::vector<Wanted> wanted_;
    std::map<std::pair<Quad, PlantLayer>, Known> known_;
};

}  // namespace verdure
