#pragma once

#include <functional>
#include <span>
#include <vector>

#include "render/core/grid.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The corners of `cells` by `cells` equal squares over a box, row by row from the south-west,
/// with `border` more all round.
std::vector<dvec2> latticePoints(const Box2& box, int cells, int border = 0);

/// The ground's shape at the points of such a lattice.
struct GroundLattice {
    std::vector<dvec2> points;
    Grid<float> heights;
    Grid<vec2> gradients;  ///< Rise over run, in the level frame.
    double spacingMetres;
};

GroundLattice sampleGround(const Scene& scene, const Box2& box, int cells);

using PointField = std::function<std::vector<float>(std::span<const dvec2>)>;

/// Works a field out at every `stride`-th point of a lattice each way, and interpolates it to the rest.
std::vector<float> fromEveryNth(const GroundLattice& ground, int stride, const PointField& field);

/// Noise at a lattice's points. Where they are much closer than its finest octave, it is worked out at only
/// some of them, and interpolated.
std::vector<float> noiseOn(const Scene& scene, const GroundLattice& ground, uint32_t seed,
                           const Fractal& fractal);

inline vec3 normalFromGradient(vec2 gradient) {
    return glm::normalize(vec3(-gradient, 1));
}

}  // namespace verdure
