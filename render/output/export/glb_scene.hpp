// A part of a scene as a binary glTF. See docs/export.md.
#pragma once

#include "render/request/queries.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct GlbLimits {
    size_t trees = 100'000;  ///< A box with more is refused.
    size_t clumps = 60'000;  ///< Of a box with more, those nearest the camera are kept.
};

struct Glb {
    std::string bytes;
    size_t trees = 0;
    size_t clumps = 0;
    bool holdsAllClumps = true;
};

/// Throws InputError, blaming `bbox`, for too many trees or for a box off the scene.
Glb sceneGlb(const Scene& scene, const PlantQuery& query, const GlbLimits& limits = {});

/// The plant of a posed portrait alone, with its foot at the origin.
std::string portraitGlb(const Scene& posed);

}  // namespace verdure
