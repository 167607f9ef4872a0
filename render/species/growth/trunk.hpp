// The wood that all habits share: the trunk, and plain limbs.
#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

constexpr float kBreastHeightMetres = 1.3F;
/// Trunks go on below the ground, so that none floats on a slope.
constexpr float kBuriedMetres = 1;
constexpr float kThinnestRadiusMetres = 0.003F;

/// Tapers to `topRadiusShare` of its radius at breast height.
Stem growTrunk(const PlantRecipe& recipe, const Form& form, float topRadiusShare, Random& random);

/// The course of a limb. Angles are in radians.
struct LimbCourse {
    float azimuth;
    float tilt;  ///< From the vertical, at its base.
    float length;
    float radius;
    float sweep = 0;  ///< How far it has turned upwards at its tip.
    float crookedness = 0.1F;
    int segments = 4;
};

/// A tapering limb. From a trunk it starts a new carrier; from a limb it continues that one.
Stem growLimb(const ControlPoint& from, const LimbCourse& course, Random& random);

/// Ends a stem in a cap, as if it had snapped.
void snapOff(Stem& stem, float radius, Random& random);

/// Multiplies each control point's colour by the tint of its height and thickness.
void tintBark(Skeleton& skeleton, const BarkRecipe& bark, const Form& form);

}  // namespace verdure
