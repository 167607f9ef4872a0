// The constants of the light that are fitted, and not derived. `scripts/fit` fits any of them by least
// squares. Those in the first group are fitted to Cycles. The rest are what cards and the far canopy assume
// in place of true shadows, and are fitted so that their mean light is that of `quality=reference`.
// A fit can put one species outside the limits of tests/render/pictures/detail_test.cpp, so several of those
// values were then adjusted by a few percent, against the table that `scripts/compare` prints.
#ifndef VERDURE_FITTED_GLSL
#define VERDURE_FITTED_GLSL

// Light that comes from the sky, or by way of other leaves.
const float kSkyPowerOfOpenness = 2.0;
const float kScatterWhenHidden = 0.08;
const float kScatterPerOpenness = 0.065;
const float kScatterInStand = 0.459;
const float kScatterFalloff = 2.615;
const float kScatterOfNeedles = 0.247;
/// The shadow maps are too coarse for the leaves of one spray to shade each other. Deep in a crown, this much
/// is left.
const float kLitWithinSpray = 0.66;
/// A sky tile takes crowns for plain shapes, and this power on its share makes up for the trunks and boughs.
const float kSkyTilePower = 1.587;
/// What a plant's own crown leaves of the sky in a sky tile, where the baked openness is 0 and where it is 1.
const float kOwnSkyWhenHidden = 0.671;
const float kOwnSkyWhenOpen = 0.95;

/// How much an even stand hides of the sky, for each unit of its depth.
const float kObstructionOfFlatCrowns = 0.4;
const float kObstructionPerAspect = 0.2;

// The sunlit share of a point in its own crown.
const float kLitWhenHidden = -0.011;
const float kLitPerTransmission = 0.087;  ///< Thin, broad leaves shade each other less than needles do.
const float kLitPerOpenness = 0.807;
const float kLitFromBehind = 0.702;  ///< Over that share, for light that passes through the leaf.
const float kBakedFromBehind = 1.112;
const float kBakedLossAgainstSun = 0.184;
/// From a steep slant, the tops of a crown's lobes show. The gains from above take over from this.
const float kLitFromSteepSlant = 0.049;
const float kCrownHotSpot = 0.304;
const float kCrownHotSpotSharpness = 3.75;
/// With the sun behind the eye, a mesh's sprays hide their own shadows. That counts for most on needles,
/// whose shadows are the darkest.
const float kMeshHotSpot = 1.324;
const float kMeshHotSpotPerTransmission = -0.324;
/// A mesh is more porous than its baked views are, so a high sun reaches further into it.
const float kMeshOpennessPerSunHeight = 0.09;
/// Enlarged sprays bring a crown's inside to its surface.
const float kOpennessPerEnlargement = 0.028;

// The sun's path through the other crowns of a stand.
const float kPathGain = 0.579;
const float kPathPower = 1.2;
const float kPathPerSunCosine = 0.127;
const float kPathPastSpires = 0.699;
const float kPathAtGrazing = 0.55;
const float kPathFromAbove = 0.3;
const float kStandHotSpotSharpness = 12.0;

const float kSplatRiseAtGrazing = 0.45;

// The far canopy.
const float kFadeLiftOfRound = 0.147;
const float kFadeLiftOfSpires = 0.45;
const float kCanopyPathGain = 0.59;
const float kCanopySunGain = 1.037;
/// Without this, a far canopy of the thinnest leaves is about a tenth brighter than its trees.
const float kCanopyLossOfThinLeaves = 0.207;
const float kCanopyGainPerSunCosine = 0.053;
const float kCanopyGainPerSunHeight = 0.109;

// Seen from straight above, as in maps, where `scripts/compare-tiles` measures what is left. Each is a gain
// for round crowns and for spires, and then what a sun on the horizon adds to those. `scripts/fit` takes
// `--pitches -90` for these.
const vec4 kCanopyFromAbove = vec4(0.95, 0.77, 0.25, 0.8);
const vec4 kCanopyPathFromAbove = vec4(0.58, 1.1, -0.74, -0.72);
const vec4 kGroundPathFromAbove = vec4(1.22, 0.99, -0.12, -0.78);
const vec4 kFadeLiftFromAbove = vec4(0.70, 0.17, 0.112, 0.033);
const vec4 kCardPathFromAbove = vec4(0.98, 0.86, -0.3, -0.9);
const vec4 kCoarseMapFromAbove = vec4(0.93, 1.22, 0.20, -0.11);
const vec4 kCardFromAbove = vec4(1.01, 1.11, 0.0, 0.0);
const vec4 kMeshFromAbove = vec4(1.15, 1.19, 0.0, 0.0);

/// How far towards the sun a card's point is moved in the shadow maps, in texels and in the finest maps.
const float kCardBiasTexels = -0.277;
const float kCardBiasMetres = 0.85;

#endif
