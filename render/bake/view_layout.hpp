#pragma once

#include <array>

#include "render/species/plant_model.hpp"
#include "shaders/shared.h"

namespace verdure {

/// Models go on below the ground, for slopes. Their baked views stop this far down.
constexpr float kBakedDepthMetres = 0.3F;

/// One parallel view of a model, and its place in the atlas.
struct ViewFrame {
    mat3 axes;          ///< Right, up, and towards the viewer.
    vec2 cornerMetres;  ///< The corner's offset from the crown's centre.
    ivec2 atlasCorner;
    ivec2 texels;
};

struct ViewLayout {
    vec3 centre;  ///< Of the crown, on the trunk's axis.
    float radiusMetres;
    float texelsPerMetre;
    std::array<ViewFrame, gpu::kViews> views;

    /// Texels from a view's corner, and metres towards its viewer.
    vec3 project(const ViewFrame& view, vec3 point) const {
        const vec3 turned = (point - centre) * view.axes;
        return {(vec2(turned) - view.cornerMetres) * texelsPerMetre, turned.z};
    }
};

/// The directions of a view's right and up, and the one towards its viewer.
mat3 viewAxes(int row, int column);

/// Frames each view tightly, at the finest scale at which all fit the atlas.
ViewLayout layOutViews(const PlantModel& model);

inline vec3 positionOf(const PlantVertex& vertex) {
    return vertex.anchor + vertex.offset;
}

/// A three-sided prism is on average as wide as its cylinder once it is widened by 2π / (3√3).
inline float girthScale(PartShape shape) {
    return shape == PartShape::Stems || shape == PartShape::Twigs ? 1.21F : 1;
}

inline bool isTwoSided(PartShape shape) {
    return shape == PartShape::Cards || shape == PartShape::Solid;
}

}  // namespace verdure
