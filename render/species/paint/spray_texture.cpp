#include "render/species/paint/spray_texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/hash.hpp"
#include "render/species/paint/bough_texture.hpp"
#include "render/species/paint/broad_spray.hpp"
#include "render/species/paint/canvas.hpp"
#include "render/species/paint/leaf_blade.hpp"
#include "render/species/paint/needle_spray.hpp"
#include "render/species/paint/single_leaves.hpp"
#include "render/species/paint/single_shoots.hpp"

namespace verdure {
namespace {

constexpr float kSide = kSprayTexels;

/// Paints one design.
class SprayPainter {
public:
    SprayPainter(const PlantRecipe& recipe, int design)
        : recipe_(recipe), random_(hashOf(recipe.seed, design)) {}

    Canvas paintBare() && {
        twigs_ = ramify({.spacing = 44,
                         .forkAngle = 0.55F,
                         .orders = 3,
                         .crookedness = 0.1F + 0.4F * recipe_.limbs.crookedness,
                         .clearance = 4,
                         .shortest = 12},
                        random_);
        paintTwigs(recipe_.bark.twigColour);
        return std::move(canvas_);
    }

    Canvas paintBroad(const BroadSpray& spray, const LeafRecipe& leaves) && {
        twigs_ = spray.twigs;
        paintTwigs(0.7F * recipe_.bark.twigColour);
        const vec2 leafTexels = leafTexelsOf(recipe_, leaves);
        const float shadeRadius = 0.72F * std::sqrt(leafTexels.x * leafTexels.y);
        for (const auto& [blade, node, roll] : spray.leaves) {
            const vec2 middle = blade.base + 0.5F * blade.length * blade.direction;
            canvas_.stain(middle, middle + 0.15F * blade.length * blade.direction, shadeRadius, vec3(0.5F));
            canvas_.stroke(node, middle, kThinnestRadiusTexels, kThinnestRadiusTexels, blade.colour);
            paintBlade(canvas_, blade);
        }
        return std::move(canvas_);
    }

    /// `looseness` multiplies the room between shoots of needles.
    Canvas paintNarrow(const LeafRecipe& leaves, float looseness) && {
        leaves_ = leaves;
        leafTexels_ = leafTexelsOf(recipe_, leaves);
        if (leaves.shape == LeafShape::Frond) {
            paintLeaflets();
        } else if (leaves.shape == LeafShape::Fan || leaves.shape == LeafShape::Sword) {
            paintRays();
        } else {
            paintNeedleSpray(looseness);
        }
        return std::move(canvas_);
    }

private:
    void paintTwigs(vec3 colour) {
        for (const Internode& twig : twigs_) {
            canvas_.stroke(twig.from, twig.to, twig.radius, twig.radius,
                           colour * random_.between(0.8F, 1.2F));
        }
    }

    void paintNeedleSpray(float looseness) {
        twigs_ = ramify(ramificationOfNeedles(leaves_.shape, leafTexels_.x, looseness), random_);
        paintTwigs(recipe_.bark.twigColour);
        for (const Internode& twig : twigs_)
            paintNeedles(canvas_, twig, leaves_, leafTexels_, brightnessInSpray(twig.to) * twig.brightness,
                         random_);
    }

    void paintLeaflets() {
        const float spacing = std::clamp(2 * kSide * leaves_.width / leaves_.length, 8.0F, kSide / 3);
        const int count = static_cast<int>(kSide / spacing);
        for (int index = 0; index < count; ++index) {
            const float place = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
            paintBlade(canvas_, {.shape = LeafShape::Frond,
                                 .base = {kSide * place, 0},
                                 .direction = {0, 1},
                                 .length = (kSide - kSprayMarginTexels) * random_.between(0.85F, 1),
                                 .width = 0.8F * spacing,
                                 .colour = leafColourOf(leaves_, 0.7F * random_.bell()),
                                 .tilt = randomTilt(0.2F, random_),
                                 .bend = random_.between(-0.5F, 0.5F) * spacing / kSide});
        }
    }

    /// Blades that spread from the corner. Those of a fan are even and joined, and those of a tuft are not.
    void paintRays() {
        const bool fan = leaves_.shape == LeafShape::Fan;
        const float slenderness = std::clamp(leaves_.width / leaves_.length, 0.012F, 0.2F);
        const int count = static_cast<int>((fan ? 1.45F : 1.15F) / slenderness);
        const vec2 base(kSprayMarginTexels);
        for (int index = 0; index < count; ++index) {
            const float place =
                (static_cast<float>(index) + (fan ? 0.5F : random_.unit())) / static_cast<float>(count);
            const float angle = glm::mix(0.7F * slenderness, kPiF / 2 - 0.7F * slenderness, place);
            const vec2 direction = headingOf(angle);
            const float length = fan ? (kSide - 2 * kSprayMarginTexels) * random_.between(0.92F, 1)
                                     : roomInSpray(base, angle, 0) * random_.between(0.75F, 1);
            const float pleat = index % 2 == 0 ? 0.3F : -0.3F;
            paintBlade(canvas_, {.shape = LeafShape::Lance,
                                 .base = base,
                                 .direction = direction,
                                 .length = length,
                                 .width = 1.25F * slenderness * kSide,
                                 .colour = leafColourOf(leaves_, (fan ? 0.5F : 1.4F) * random_.bell()),
                                 .tilt = pleat * vec2(-direction.y, direction.x) +
                                         randomTilt(fan ? 0.1F : 0.3F, random_)});
        }
    }

    Canvas canvas_{kSprayTexels};
    const PlantRecipe& recipe_;
    Random random_;
    std::vector<Internode> twigs_;
    LeafRecipe leaves_;
    vec2 leafTexels_{0};
};

Canvas paintBroadDesigns(const PlantRecipe& recipe, const LeafRecipe& leaves, int designs) {
    const std::vector<BroadSpray> sprays = layOutBroadSprays(recipe, leaves);
    Canvas canvas;
    for (int design = 0; design < designs; ++design)
        canvas.paste(cornerOfSpray(design), SprayPainter(recipe, design).paintBroad(sprays[design], leaves));
    return canvas;
}

Canvas paintNarrowDesigns(const PlantRecipe& recipe, const LeafRecipe& leaves, int designs) {
    // Shoots of needles read best with gaps between them, but an emptier card is costly to draw.
    constexpr float kLeastFill = 0.41F;
    Canvas canvas;
    for (const float looseness : {1.0F, 0.9F, 0.8F, 0.7F}) {
        for (int design = 0; design < designs; ++design)
            canvas.paste(cornerOfSpray(design), SprayPainter(recipe, design).paintNarrow(leaves, looseness));
        if (!hasNeedles(recipe) || meanOfSprays(canvas, designs).a >= kLeastFill) break;
    }
    return canvas;
}

}  // namespace

bool hasSprigs(const PlantRecipe& recipe) {
    // With smaller leaves than these, or with shoots closer together, a spray would have over a hundred
    // sprigs.
    constexpr float kLeastLeafSquareTexels = 650;
    constexpr float kLeastShootSpacingTexels = 40;
    if (!recipe.leaves || (recipe.habit != Habit::Whorled && recipe.habit != Habit::Branching)) return false;
    const vec2 leaf = leafTexelsOf(recipe, *recipe.leaves);
    if (isBroad(recipe.leaves->shape)) return leaf.x * leaf.y >= kLeastLeafSquareTexels;
    return hasNeedles(recipe) &&
           ramificationOfNeedles(recipe.leaves->shape, leaf.x, 1).spacing >= kLeastShootSpacingTexels;
}

std::vector<std::vector<Sprig>> sprigsOfDesigns(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    const auto broad = isBroad(leaves.shape) ? layOutBroadSprays(recipe, leaves) : std::vector<BroadSpray>();
    std::vector<std::vector<Sprig>> designs(kSquareOfSprigs);
    for (int design = 0; design < kSquareOfSprigs; ++design)
        designs[design] =
            broad.empty() ? singleShootsOf(recipe, leaves, design) : singleLeavesOf(broad[design], leaves);
    return designs;
}

int leafyDesignsOf(const PlantRecipe& recipe) {
    return hasSprigs(recipe) ? kSquareOfSprigs : kMostSprayDesigns;
}

vec2 sprayUv(int design, vec2 inDesign) {
    return (vec2(cornerOfSpray(design)) + kSide * inDesign) / float{kMaterialTexels};
}

int sprayDesignAt(vec2 uv) {
    const ivec2 square(uv * float{kSprayDesignsAcross});
    return square.y * kSprayDesignsAcross + square.x;
}

PlantMaterial paintLeafySprays(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    const int designs = leafyDesignsOf(recipe);
    Canvas canvas = (isBroad(leaves.shape) ? paintBroadDesigns : paintNarrowDesigns)(recipe, leaves, designs);
    if (hasSprigs(recipe)) {
        const ivec2 corner = cornerOfSpray(kSquareOfSprigs);
        canvas.paste(corner, (isBroad(leaves.shape) ? paintSingleLeaves : paintSingleShoots)(recipe, leaves));
        canvas.matchColour(corner, kSprayTexels, meanOfSprays(canvas, designs));
    }
    paintBoughs(canvas, designs, recipe.seed);
    PlantMaterial material = canvas.finish(leaves.colour);
    material.foliage = true;
    return material;
}

PlantMaterial paintBareSprays(const PlantRecipe& recipe) {
    Canvas canvas;
    for (int design = 0; design < kMostSprayDesigns; ++design)
        canvas.paste(cornerOfSpray(design), SprayPainter(recipe, design).paintBare());
    paintBoughs(canvas, kMostSprayDesigns, recipe.seed);
    return canvas.finish(recipe.bark.twigColour);
}

}  // namespace verdure
