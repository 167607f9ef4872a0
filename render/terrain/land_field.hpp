// What a scene's classes, photo, grass map and water say of the land.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/scene/ground_kind.hpp"
#include "render/scene/land/imagery.hpp"
#include "render/scene/land/legend.hpp"

namespace verdure {

using GroundShares = std::array<float, kGroundKinds>;

/// Each figure runs from 0 to 1. Where water stands, nothing grows.
struct Land {
    /// Shares by GroundKind. Whatever they leave of 1 follows slope, height and cover.
    GroundShares ground{};
    float grass = 1;
    float flowers = 1;
    float marked = 0;   ///< How far a map, and not the layers' own drifts, says where grass and flowers are.
    float shrubs = 0;   ///< Their cover, apart from the forest's undergrowth.
    float dryness = 0;  ///< See GroundLook.
    float sparse = 0;   ///< The part of the soil that is bare for want of rain, and not under trees.
    vec3 shrubColour{0};
    UseShares uses{};  ///< What the classes say. The rest is the pattern that follows from them.
    float crop = 0;
    float hedge = 0;
    float paved = 0;
    float tone = 0;  ///< How forward a crop is, or how pale the paving.
    /// For paving, this over pi is how loose it is: 0 for asphalt, a half for gravel and 1 for dirt.
    float rowRadians = 0;
    PhotoSample photo;

    void blendGround(const GroundShares& over, float share);
};

struct LandSites {
    std::span<const dvec2> points;
    double spacingMetres;
    std::span<const float> waterDepthsMetres;
};

/// Without detail finer than `spacingMetres`. A result depends on its point and the spacing alone.
std::vector<Land> landAt(const Scene& scene, std::span<const dvec2> points, double spacingMetres);
/// This serves a caller that has their `waterDepths` already.
std::vector<Land> landAt(const Scene& scene, const LandSites& sites);

constexpr float kDryMetres = 4;

/// The water's depth. It runs on smoothly through 0 at the shore, as minus the bank's height, down to
/// -kDryMetres. Where it is positive, `groundHeights` gives the water's level surface.
std::vector<float> waterDepths(const Scene& scene, std::span<const dvec2> points, double spacingMetres);

}  // namespace verdure
