// What a species file says of a plant's shape and surfaces. docs/species.md explains each value.
// Lengths are in metres, angles in degrees and colours in linear RGB.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/species/plant_model.hpp"
#include "render/species/source_material.hpp"

namespace verdure {

enum class Habit : uint8_t {
    Whorled,
    Branching,
    Palm,
    Rock,
    Fern,
    Log,
    Stump,
    Cactus,
    Rosette,
    Bamboo,
    Pads,
    Rubble
};

constexpr bool isStone(Habit habit) {
    return habit == Habit::Rock || habit == Habit::Rubble;
}

/// True for the habits that are a single column until they are mature.
constexpr bool branchesLate(Habit habit) {
    return habit == Habit::Cactus || habit == Habit::Rosette;
}

/// How a tree looks while it is young: with one leader and tiers of thin limbs, or like a small adult.
enum class Youth : uint8_t { Leader, Miniature };

/// What has befallen one tree. It comes from the tree's variant, and not from a species file.
struct History {
    float forkAt = 0;        ///< The share of the height at which the trunk divides in two, or 0.
    float bow = 0;           ///< How far a very crooked trunk would sweep aside, as a share of its length.
    float lopsidedness = 0;  ///< At 1, a gap has let the crown reach much further and lower on one side.
    float dieback = 0;       ///< The share of the crown's depth that has died.
    int sprouts = 0;         ///< Leafy boughs below the crown.
};

/// A mature plant, as it grows in a stand or in the open.
struct Form {
    PlantSize size{20, 6, 35};
    float crownBase = 0.5F;  ///< As a share of the height.
    float widestAt = 0.4F;   ///< As a share of the crown's depth, from its base.
    float roundness = 2;     ///< The exponent of the outline above its widest: 1 is a cone, 2 a dome.
    History history;
};

struct CrownRecipe {
    float pointedness = 0;  ///< 1 draws the top of a dome out into a spire.
    float raggedness = 0.2F;
    float density = 1;
    float skirt = 0;  ///< Dead leaves that hang below a rosette, as a share of the living ones.
};

struct TrunkRecipe {
    float leader = 1;  ///< The share of the height that the trunk itself reaches.
    float crookedness = 0.1F;
    float flare = 0.3F;
    float buttressHeight = 0.5F;
    float deadLimbsPerMetre = 0;
    int stems = 1;
    int forks = 0;  ///< Main limbs that rival the trunk, from below the crown.
    float forkAt =
        0;  ///< The share of the height at which the lowest limbs leave. At 0 it follows the crown.
    float columnar = 0;  ///< At 1, the trunk keeps its thickness up to the crown.
    float sprouts = 1;   ///< Multiplies the number of leafy boughs below the crown.
    int propRoots = 0;
    float propRootHeight = 1.5F;
    int aerialRoots = 0;
};

struct LimbRecipe {
    float lowAngle = 60;  ///< From the vertical, where the lowest limbs leave the trunk.
    float topAngle = 40;
    float sweep = 20;  ///< How far a limb turns upwards along its length.
    float crookedness = 0.15F;
    float whorlSpacing = 0.5F;
    int perWhorl = 5;
    float broken = 0;  ///< The share of whorled limbs that have snapped.
    float clusterDiameter = 2.5F;
    float clusterFlatness = 0.3F;
    float clusterSpacing = 1;  ///< Above 1, the clusters are fewer and stand apart.
};

struct SprayRecipe {
    float length = 0.65F;
    float widthRatio = 1;
    float droop = 0;  ///< -1 stands upright, 0 spreads, 1 hangs.
    float scatter = 0.5F;
    float curtains = 0;  ///< The share of the way to the ground that the longest shoots hang.
};

enum class LeafShape : uint8_t {
    Needle,
    FlatNeedle,
    NeedleTuft,
    NeedleRosette,
    Ovate,
    Round,
    Triangular,
    Lance,
    Lobed,
    Palmate,
    Frond,
    Fan,
    Sword,
    Pinnate,
    Digitate,
};

struct LeafRecipe {
    LeafShape shape = LeafShape::Ovate;
    float length = 0.08F;
    float width = 0.05F;
    vec3 colour{0.07F, 0.13F, 0.04F};
    vec3 deadColour{0.19F, 0.145F, 0.08F};
};

struct BarkRecipe {
    vec3 colour{0.12F, 0.1F, 0.08F};
    vec3 footTint{1};
    vec3 upperTint{1};
    vec3 twigColour{0.07F, 0.05F, 0.035F};
    vec3 patchColour{0.17F, 0.19F, 0.14F};
    vec2 plateSize{0.04F, 0.2F};  ///< Round the stem, and along it.
    float furrowDepth = 0.01F;
    float furrowWidth = 0.4F;  ///< As a share of a plate.
    float lenticels = 0;
    float patchCover = 0.15F;
    vec2 patchSize{0.15F, 0.2F};
    float mossCover = 0.4F;  ///< Of a log's upper side.
};

/// What it takes to make a material again at a larger size, when a picture comes close.
struct CloseSource {
    int levels = 0;  ///< If it is 0, the material has no more detail, and its source is not kept.
    SourceMaterial source;
};

/// A model file, ready to draw.
struct ImportedPlant {
    PlantModel model;
    std::vector<PlantMaterial> materials;
    std::vector<CloseSource> closeSources;  ///< For each material.
    std::optional<float>
        heightUnits;  ///< In the file's own units. It is empty if a species file gave the height.
    uint64_t contentHash = 0;
};

struct PlantRecipe {
    Habit habit = Habit::Branching;
    Youth youth = Youth::Leader;
    uint32_t seed = 0;
    Form forest;
    Form open;
    CrownRecipe crown;
    TrunkRecipe trunk;
    LimbRecipe limbs;
    SprayRecipe sprays;
    BarkRecipe bark;
    std::optional<LeafRecipe> leaves;       ///< Without them, a plant is bare all year.
    std::optional<ImportedPlant> imported;  ///< Takes the place of everything but the forms.
};

inline bool hasNeedles(const PlantRecipe& recipe) {
    return recipe.leaves && recipe.leaves->shape <= LeafShape::NeedleRosette;
}

/// What gives living leaves the colour of dead ones.
inline vec3 deadLeafTint(const PlantRecipe& recipe) {
    return recipe.leaves ? recipe.leaves->deadColour / recipe.leaves->colour : vec3(1);
}

}  // namespace verdure
