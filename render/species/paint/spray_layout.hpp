// How the twigs of one spray design divide. Places and lengths are in texels of the design's own square.
#pragma once

#include <numbers>
#include <vector>

#include "render/core/hash.hpp"
#include "render/species/plant_model.hpp"
#include "render/species/recipe.hpp"

namespace verdure {

constexpr int kSprayDesignsAcross = 2;
/// The last square holds boughs: see bough_texture.hpp.
constexpr int kMostSprayDesigns = kSprayDesignsAcross * kSprayDesignsAcross - 1;
constexpr int kSprayTexels = kMaterialTexels / kSprayDesignsAcross;
constexpr float kSprayDiagonalTexels = kSprayTexels * std::numbers::sqrt2_v<float>;
constexpr float kSprayMarginTexels = 2;
/// Anything thinner would break up under the alpha test.
constexpr float kThinnestRadiusTexels = 0.7F;

/// Where a design's square starts in the whole texture.
inline ivec2 cornerOfSpray(int design) {
    return kSprayTexels * ivec2(design % kSprayDesignsAcross, design / kSprayDesignsAcross);
}

/// A short, straight length of twig.
struct Internode {
    vec2 from;
    vec2 to;
    float angle;
    float radius;
    float toTip;       ///< From its end to the tip of its shoot.
    float brightness;  ///< Some shoots rise out of the spray into the light, and some hang below it.
    int shoot;         ///< The same for all the internodes between one fork and one tip.
};

struct Ramification {
    float spacing;
    float forkAngle;
    int orders;
    float crookedness;
    float clearance;  ///< Room left between a tip and the edge, for its leaves.
    float shortest;
    float leastReach = 0.7F;  ///< A side shoot takes from this share to all of the length that it could.
    float apart = 0;          ///< The room that a shoot keeps from the others. At 0 they may cross.
};

/// The main shoot starts at the square's first corner, and runs along its diagonal.
std::vector<Internode> ramify(const Ramification& habit, Random& random);

/// Each shoot as one straight internode, from its fork to its tip.
std::vector<Internode> wholeShootsOf(const std::vector<Internode>& twigs);

vec2 headingOf(float angle);

bool fitsInSpray(vec2 point, float clearance);

/// How far a shoot can go before its leaves would be cut off.
float roomInSpray(vec2 from, float angle, float clearance);

/// A leaf's length and width.
vec2 leafTexelsOf(const PlantRecipe& recipe, const LeafRecipe& leaves);

/// As `paleness` rises, the colour goes from bluish and dark to yellowish and pale.
vec3 leafColourOf(const LeafRecipe& leaves, float paleness);

/// The inner part of a spray lies in the shade of the sprays above it, which no shadow map is fine enough to
/// show.
float brightnessInSpray(vec2 point);

vec2 randomTilt(float deviation, Random& random);

}  // namespace verdure
