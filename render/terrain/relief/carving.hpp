// A batch of points into which crags are carved, one step after another.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/core/hash.hpp"
#include "render/core/math.hpp"
#include "render/core/noise.hpp"

namespace verdure {

/// The smooth land at a point. Its place and its gradient may be in any one pair of level axes.
struct CragSite {
    dvec2 metres;
    float heightMetres;
    vec2 gradient;
    /// How far the land round it stands above it, over the distance to that land. It is negative on a rib.
    float hollowness = 0;
};

struct Carving {
    std::span<const CragSite> sites;
    double spacingMetres;
    uint32_t seed;
    /// What the steps so far have added to the land.
    std::vector<float> metres = std::vector<float>(sites.size());

    std::vector<float> noise(double wavelengthMetres) const {
        std::vector<dvec2> points(sites.size());
        for (size_t index = 0; index < sites.size(); ++index)
            points[index] = times(sites[index].metres, dvec2(0.8, 0.6) / wavelengthMetres);
        std::vector<float> values(sites.size());
        addPerlin(points, hashOf(seed, static_cast<int>(100 * wavelengthMetres)), 1, values);
        return values;
    }
};

}  // namespace verdure
