// What edits do to the fields that the ground and the far canopy are drawn from.
#pragma once

#include "render/scene/edits/edit.hpp"
#include "render/terrain/land_field.hpp"

namespace verdure {

/// Painted grass grows in the shade too, and cleared grass leaves soil.
void editGrass(const Scene& scene, std::span<const dvec2> points, std::span<Land> lands);

/// The edits of the trees within a box.
class StandEdits {
public:
    StandEdits(const Scene& scene, const Box2& box);

    /// The share of the scene's own trees that still stand at a point.
    float kept(dvec2 point) const;
    /// The cover round a point, from what it was: less what is felled, and with what is painted.
    float shelter(dvec2 point, float unedited) const;

private:
    struct Change {
        const Edit* edit;
        float paintedCover;
    };
    std::vector<Change> changes_;
};

}  // namespace verdure
