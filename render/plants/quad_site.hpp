#pragma once

#include <span>
#include <vector>

#include "render/core/lanes.hpp"
#include "render/plants/placement.hpp"
#include "render/plants/stand_history.hpp"
#include "render/terrain/present_stands.hpp"

namespace verdure {

std::vector<dvec2> placesOf(std::span<const SitedPlant> plants);

/// The ground and the generated forest across one quad, from a lattice whose cells are eight metres wide.
class QuadSite {
public:
    QuadSite(const Scene& scene, const Quad& quad);

    dvec2 origin() const { return origin_; }
    float squareMetres() const { return squareMetres_; }
    Stand standAt(dvec2 point) const {
        const vec2 cell = cellInside(point);
        return standOf(packed_.bilinearInside(cell), ivec2(cell + 0.5F));
    }
    StandHistory historyAt(dvec2 point) const {
        const Floats values = history_.bilinearInside(cellInside(point));
        return {values[0], values[1], values[2], values[3]};
    }

    StandSite standSiteAt(dvec2 point, const Stand& stand) const {
        return {point, stand, wholeCoverAt(point), treeLineMetresAt(point) - heightAt(point)};
    }

    /// Whether the scene's year, its edits or its roads change anything here. All else in this class is as
    /// the scene's data have it, but for the next two functions.
    bool differs() const { return present_.has_value(); }
    /// `stand` is that of the data at the point.
    Stand presentStandAt(dvec2 point, Stand stand) const;
    /// What the forest's floor reflects: see StandStory::Cutover.
    struct Floor {
        float shelter;
        float shelterPerMetre;
        float slash = 0;
        float brush = 0;
    };
    Floor floorAt(dvec2 point) const;

    /// This cover includes that of listed trees.
    float wholeCoverAt(dvec2 point) const { return stands_.cover.bilinear(cellOf(point)); }
    vec2 gradientAt(dvec2 point) const {
        return ground_.gradients.bilinearInside(glm::min(cellInside(point), kCells - 1e-4F));
    }
    float heightAt(dvec2 point) const { return ground_.heights.bilinear(cellOf(point)); }
    float treeLineMetresAt(dvec2 point) const;
    /// How fast the shelter grows with each metre, eastwards and northwards. It points into a wood.
    vec2 shelterGradientAt(dvec2 point) const;

    /// The quad is cut into this many blocks each way, since a gap with young trees is small and very dense.
    static constexpr int kBlocks = 4;
    /// For each block, no point of a later rank survives anywhere in it.
    Grid<uint32_t> ranksWorthTrying(const StandModel& model) const;

    /// Sets each plant on the full height function.
    void setOnGround(std::span<SitedPlant> plants) const;
    /// The cover exactly where each plant stands, once it is on the ground.
    std::vector<float> exactCoverUnder(std::span<const SitedPlant> plants) const;

private:
    static constexpr int kCells = 8;

    Stand standOf(Floats values, ivec2 node) const {
        const size_t index = node.y * (kCells + 1) + node.x;
        return {values[0],
                values[1],
                values[2],
                values[3],
                stands_.usualMetres[index],
                stands_.communities.empty() ? 0 : stands_.communities[index]};
    }
    /// All the species that may grow in the quad, each at the least stature that it has there.
    std::vector<Choice> leastChoices(const StandModel& model) const;
    /// The least and the greatest of the first four members, over a block.
    std::pair<Stand, Stand> extremesIn(ivec2 block) const;
    template <typename ValueAt>
    vec2 gradientOf(dvec2 point, ValueAt valueAt) const {
        const ivec2 cell = glm::min(ivec2(cellInside(point)), kCells - 1);
        return (vec2(valueAt(cell.x + 1, cell.y), valueAt(cell.x, cell.y + 1)) - valueAt(cell.x, cell.y)) /
               static_cast<float>(ground_.spacingMetres);
    }
    vec2 cellOf(dvec2 point) const { return (point - origin_) / ground_.spacingMetres; }
    vec2 cellInside(dvec2 point) const { return glm::clamp(cellOf(point), 0.0F, float{kCells}); }

    const Scene& scene_;
    dvec2 origin_;
    float squareMetres_;
    GroundLattice ground_;
    StandLattice stands_;
    std::optional<StandLattice> present_;
    Grid<Floats> packed_;   ///< The first four members of a Stand side by side, with one more row and column.
    Grid<Floats> history_;  ///< Likewise, those of a StandHistory.
};

}  // namespace verdure
