// What cards and the far canopy assume in place of true shadows. These are fitted by least squares, so that
// their mean light is the reference's in even stands; `scripts/compare` measures what is left.
#ifndef VERDURE_FITTED_GLSL
#define VERDURE_FITTED_GLSL

// The sunlit share of a point in its own crown.
const float kLitWhenHidden = 0.15;
const float kLitPerOpenness = 0.85;
const float kLitPerSunHeight = 0.0;
const float kLitPerSunCosine = 0.0;
const float kLitFromBehind = 0.85;  ///< Over that share, for light that passes through the leaf.
const float kCrownHotSpot = 0.8;
const float kCrownHotSpotSharpness = 4.0;
/// Enlarged sprays bring a crown's inside to its surface.
const float kOpennessPerEnlargement = 0.07;

// The sun's path through the other crowns of a stand.
const float kPathGain = 0.7;
const float kPathPower = 1.08;
const float kPathPerSunCosine = 0.18;
const float kStandHotSpotSharpness = 11.0;

// The far canopy.
const float kCanopyPathGain = 0.95;
const float kCanopySunGain = 1.04;
const float kCanopyGainPerSunCosine = 0.0;
const float kCanopyGainPerSunHeight = 0.0;

/// How far towards the sun a card's point is moved in the shadow maps, in texels.
const float kCardBiasTexels = 0.3;

#endif
