// A plant as it has grown, before any of it is made into triangles.
#pragma once

#include <array>
#include <vector>

#include "render/core/hash.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

constexpr vec3 kUp{0, 0, 1};
constexpr float kTurn = 2 * kPiF;
constexpr float kGoldenAngle = 2.39996F;

/// The limb that carries something, which is what wind needs to know of it.
struct Carrier {
    float reachMetres = 0;
    float phase = 0;
};

struct ControlPoint {
    vec3 position{0};
    float radius = 0;
    vec3 colour{1};
    Carrier carrier;
};

using Stem = std::vector<ControlPoint>;

/// One card of foliage.
struct Spray {
    std::array<vec3, 4> corners;  ///< Base, right, tip, left.
    vec3 clusterCentre{0};
    vec3 crownOutward{0};
    Carrier carrier;
    float paleness = 0;  ///< About -1 for dark foliage in the shade, and 1 for yellowish shoots in the sun.
    vec3 tint{1};
};

struct Skeleton {
    std::vector<Stem> stems;  ///< The trunk is first.
    std::vector<Spray> sprays;
    std::vector<Spray> deadSprays;  ///< Twigs that are bare all year.
};

/// Where a spray starts, and how it lies.
struct SprayPose {
    vec3 base;
    vec3 direction;
    vec3 facing;  ///< Roughly where its upper side looks.
    float length;
};

/// A diamond, folded along its midrib so that it vanishes from no direction.
std::array<vec3, 4> sprayCorners(const SprayPose& pose, const SprayRecipe& recipe, Random& random);

/// The point at `share` of a stem's control points, from 0 at its base to 1 at its tip.
ControlPoint pointAlong(const Stem& stem, float share);

/// The first point of a stem at a height, or its tip.
ControlPoint pointAtHeight(const Stem& stem, float heightMetres);

/// Stretches stems about the foot, until they reach just so far from it and so high.
void fitStems(std::vector<Stem>& stems, float reachMetres, float topMetres);

vec3 randomDirection(Random& random);

/// The unit vector along `vector`, or up where there is none.
vec3 unitOrUp(vec3 vector);

/// `azimuth` turns from x towards y; `tilt` is from the vertical. Both are in radians.
vec3 directionFrom(float azimuth, float tilt);

}  // namespace verdure
