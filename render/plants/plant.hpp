#pragma once

#include <cstdint>
#include <optional>

#include "render/core/hash.hpp"
#include "render/species/species.hpp"

namespace verdure {

/// Scrub is the part of the undergrowth that shows from afar: bushes and rocks outside the woods.
enum class PlantLayer : uint8_t { Forest, Placed, Undergrowth, Edited, Scrub };

constexpr bool isUndergrowth(PlantLayer layer) {
    return layer == PlantLayer::Undergrowth || layer == PlantLayer::Scrub;
}

/// The same in every view, zoom, tile and export.
struct PlantId {
    PlantLayer layer;
    ivec2 quad;
    uint32_t point;
};

/// Far away, only those of a quad's trees are drawn whose turn is below some share. It is uniform in [0, 1).
constexpr float turnOf(const PlantId& id) {
    return unitFloat(mixBits(static_cast<uint32_t>(id.quad.x) * 0x8da6b343U +
                             static_cast<uint32_t>(id.quad.y) * 0xd8163841U + id.point * 0x9e3779b1U));
}

struct Plant {
    PlantId id;
    dvec2 ground;  ///< In the scene's ground space.
    float elevationMetres;
    vec3 groundNormal;
    uint16_t species;  ///< An index into Scene::species.
    uint16_t variant;
    PlantSize size;
    float yawRadians;  ///< Anticlockwise from above.
    vec2 lean;         ///< The top's offset east and north, over the height.
    uint32_t traits;   ///< Its tint, its sway and its turn in the seasons: see shaders/traits.h.
    std::optional<uint32_t> listed;  ///< Its index among the scene's listed trees, if it is one.
    bool fallen = false;  ///< It is drawn as a log: `ground` is its middle, and its crown its length.
    bool dead = false;    ///< It has died since the year of its data.
};

}  // namespace verdure
