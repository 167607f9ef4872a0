#include "render/species/paint/spray_texture.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "render/core/hash.hpp"
#include "render/species/paint/bough_texture.hpp"
#include "render/species/paint/canvas.hpp"
#include "render/species/paint/leaf_blade.hpp"

namespace verdure {
namespace {

constexpr float kSide = float{kMaterialTexels} / kSprayDesignsAcross;
constexpr float kDiagonal = kSide * std::numbers::sqrt2_v<float>;
constexpr float kMargin = 2;
/// Anything thinner would break up under the alpha test.
constexpr float kThinnestRadius = 0.7F;

vec2 heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// A short, straight length of twig.
struct Internode {
    vec2 from;
    vec2 to;
    float angle;
    float radius;
    float toTip;       ///< Texels from its end to the tip of its shoot.
    float brightness;  ///< Some shoots rise out of the spray into the light, and some hang below it.
};

/// How a spray's twigs divide. Lengths are in texels.
struct Ramification {
    float spacing;
    float forkAngle;
    int orders;
    float crookedness;
    float clearance;  ///< Room left between a tip and the edge, for its leaves.
    float shortest;
};

/// The middles of the leaves so far. They are sorted by x, because tiny leaves come in tens of thousands.
class Mosaic {
public:
    /// Takes the place and returns true, unless another leaf is nearer than `room`.
    bool claim(vec2 place, float room) {
        const auto crowds = [&](const auto& other) { return glm::distance(other.second, place) < room; };
        if (std::any_of(taken_.lower_bound(place.x - room), taken_.upper_bound(place.x + room), crowds))
            return false;
        taken_.emplace(place.x, place);
        return true;
    }

private:
    std::multimap<float, vec2> taken_;
};

/// Paints one design.
class SprayPainter {
public:
    SprayPainter(Canvas& canvas, const PlantRecipe& recipe, int design)
        : canvas_(canvas),
          recipe_(recipe),
          corner_(kSide * vec2(design % kSprayDesignsAcross, design / kSprayDesignsAcross)),
          texelsPerMetre_(kDiagonal / recipe.sprays.length),
          random_(hashOf(recipe.seed, design)) {}

    void paintBare() {
        ramify({.spacing = 44,
                .forkAngle = 0.55F,
                .orders = 3,
                .crookedness = 0.1F + 0.4F * recipe_.limbs.crookedness,
                .clearance = 4,
                .shortest = 12});
        paintTwigs(recipe_.bark.twigColour);
    }

    /// `looseness` multiplies the room between shoots of needles.
    void paintLeafy(const LeafRecipe& leaves, float looseness) {
        leaves_ = leaves;
        leafLength_ = std::clamp(leaves.length * texelsPerMetre_, 5.0F, 0.4F * kSide);
        leafWidth_ =
            std::clamp(leafLength_ * leaves.width / leaves.length, 2 * kThinnestRadius, 0.4F * kSide);
        if (leaves.shape == LeafShape::Frond) {
            paintLeaflets();
        } else if (leaves.shape == LeafShape::Fan || leaves.shape == LeafShape::Sword) {
            paintRays();
        } else if (leaves.shape <= LeafShape::NeedleRosette) {
            paintNeedleSpray(looseness);
        } else {
            paintBroadSpray();
        }
    }

private:
    bool fits(vec2 point, float clearance) const {
        const vec2 fromMiddle = glm::abs(point - corner_ - kSide / 2);
        return std::max(fromMiddle.x, fromMiddle.y) < kSide / 2 - kMargin - clearance;
    }

    /// How far a shoot can go before its leaves would be cut off.
    float room(vec2 from, float angle, float clearance) const {
        const vec2 direction = heading(angle);
        const vec2 edge = corner_ + kSide / 2 + glm::sign(direction) * (kSide / 2 - kMargin - clearance);
        const vec2 distances = glm::abs(edge - from) / glm::max(glm::abs(direction), 1e-3F);
        return std::min(distances.x, distances.y);
    }

    void ramify(const Ramification& habit) {
        const vec2 base = corner_ + kMargin + 1.0F;
        addShoot(base, kPiF / 4, room(base, kPiF / 4, habit.clearance), 1, habit);
    }

    void addShoot(vec2 from, float aim, float length, int order, const Ramification& habit) {
        const int nodes = std::max(1, static_cast<int>(length / habit.spacing * 2));
        const float step = length / static_cast<float>(nodes);
        const float curl = order > 1 ? 0.3F * (kPiF / 4 - aim) : 0;
        const float brightness = random_.between(0.65F, 1.35F);
        float side = random_.unit() < 0.5F ? -1 : 1;
        for (int node = 1; node <= nodes; ++node) {
            const float toTip = length - step * static_cast<float>(node);
            const float angle = aim + curl * (0.6F - toTip / length) + habit.crookedness * random_.bell();
            const vec2 to = from + step * heading(angle);
            if (!fits(to, 1)) return;
            twigs_.push_back(
                {from, to, angle, kThinnestRadius + 1.5F * toTip / kDiagonal, toTip, brightness});
            from = to;
            side = -side;
            if (order == habit.orders || !fits(to, habit.clearance)) continue;
            const float fork = angle + side * habit.forkAngle * random_.between(0.8F, 1.25F);
            // Short near the base too, so that the outline is an egg and not the card's own diamond.
            const float vigour = std::min(0.95F * toTip, 2.2F * (length - toTip)) + 1.3F * habit.shortest;
            const float reach = std::min(vigour * (order == 1 ? 1 : 0.45F), room(to, fork, habit.clearance));
            const float forkLength = reach * random_.between(0.7F, 1);
            if (forkLength > habit.shortest) addShoot(to, fork, forkLength, order + 1, habit);
        }
    }

    void paintTwigs(vec3 colour) {
        for (const Internode& twig : twigs_) {
            canvas_.stroke(twig.from, twig.to, twig.radius, twig.radius,
                           colour * random_.between(0.8F, 1.2F));
        }
    }

    /// As `paleness` rises, the colour goes from bluish and dark to yellowish and pale.
    vec3 leafColour(float paleness) const {
        return leaves_.colour * (1.0F + paleness * vec3(0.2F, 0.15F, 0.06F));
    }

    /// The inner part of a spray lies in the shade of the sprays above it, which no shadow map is fine enough
    /// to show.
    float brightnessAt(vec2 point) const {
        return glm::mix(0.45F, 1.25F, glm::distance(point, corner_) / kDiagonal);
    }

    vec2 randomTilt(float deviation) { return deviation * vec2{random_.bell(), random_.bell()}; }

    /// Leaves on a twig turn to fill each other's gaps, as a mosaic: one is kept only where there is light.
    void paintBroadSpray() {
        constexpr int kTriesPerInternode = 13;
        const float leafSize = std::sqrt(leafLength_ * leafWidth_);
        ramify({.spacing = std::min(1.7F * leafSize, 62.0F),
                .forkAngle = 0.85F,
                .orders = 3,
                .crookedness = 0.12F,
                .clearance = 0.7F * leafLength_,
                .shortest = 0.4F * leafSize});
        paintTwigs(0.7F * recipe_.bark.twigColour);
        Mosaic mosaic;
        for (size_t attempt = 0; attempt < kTriesPerInternode * twigs_.size(); ++attempt) {
            const Internode& twig = twigs_[twigs_.size() - 1 - attempt % twigs_.size()];
            const Blade blade = bladeAt(twig);
            const vec2 middle = blade.base + 0.5F * blade.length * blade.direction;
            if (!fits(middle, 0.55F * blade.width) || !fits(blade.base + blade.length * blade.direction, 1))
                continue;
            if (!mosaic.claim(middle, 0.56F * leafSize)) continue;
            canvas_.shade(middle, middle + 0.15F * blade.length * blade.direction, 0.72F * leafSize, 0.5F);
            canvas_.stroke(twig.to, middle, kThinnestRadius, kThinnestRadius, blade.colour);
            paintBlade(canvas_, blade);
        }
    }

    Blade bladeAt(const Internode& twig) {
        const vec2 direction = heading(twig.angle + random_.between(-1.5F, 1.5F));
        const float size = random_.between(0.62F, 1.18F);
        // A leaf that is turned aside looks narrower.
        const float roll = random_.between(-0.85F, 0.85F);
        const float stalk = random_.between(0.08F, 0.3F);
        const float brightness = std::exp(0.22F * random_.bell());
        return {.shape = leaves_.shape,
                .base = twig.to + stalk * leafLength_ * direction,
                .direction = direction,
                .length = size * leafLength_,
                .width = size * leafWidth_ * std::cos(roll),
                .colour = leafColour(1.15F * random_.bell()) * brightnessAt(twig.to) * brightness,
                .tilt = 1.0F * roll * vec2(-direction.y, direction.x) + randomTilt(0.32F),
                .bend = 0.06F * random_.bell()};
    }

    void paintNeedleSpray(float looseness) {
        const bool tufted = leaves_.shape == LeafShape::NeedleTuft;
        ramify({.spacing = looseness * (tufted ? 1.6F : 3.9F) * leafLength_,
                .forkAngle = tufted ? 0.75F : 0.82F,
                .orders = 3,
                .crookedness = 0.06F,
                .clearance = 0.65F * leafLength_,
                .shortest = looseness * (tufted ? 0.7F : 1.7F) * leafLength_});
        paintTwigs(recipe_.bark.twigColour);
        for (const Internode& twig : twigs_) {
            // Pines shed their needles after a few years, which leaves a brush at the end of each shoot.
            if (!tufted || twig.toTip < 2.4F * leafLength_) paintNeedles(twig);
        }
    }

    /// Seen from above, needles that stand all round a shoot are foreshortened; those in two ranks are not.
    vec2 needle(float shootAngle) {
        const float around = random_.between(0, 2 * kPiF);
        if (leaves_.shape == LeafShape::NeedleRosette) return heading(around);
        const vec2 along = heading(shootAngle);
        const vec2 across(-along.y, along.x);
        const float forwards = random_.between(0.3F, 0.8F);
        if (leaves_.shape != LeafShape::FlatNeedle)
            return forwards * along + 0.8F * std::cos(around) * across;
        return 0.6F * forwards * along + (around < kPiF ? 0.8F : -0.8F) * across;
    }

    void paintNeedles(const Internode& twig) {
        const bool rosette = leaves_.shape == LeafShape::NeedleRosette;
        const float perWidth = leaves_.shape == LeafShape::NeedleTuft || rosette ? 2.1F : 2.7F;
        const int count = static_cast<int>(perWidth * glm::distance(twig.from, twig.to) / leafWidth_);
        // This year's growth, at the tips, is paler.
        const float youth = 2 * saturate(1 - twig.toTip / (3 * leafLength_)) - 1 + 0.5F * random_.bell();
        const vec2 shootTilt = randomTilt(0.35F);
        const float brightness =
            brightnessAt(twig.to) * twig.brightness * (1 + 0.3F * std::max(youth, -1.0F));
        const vec2 middle = glm::mix(twig.from, twig.to, 0.7F);
        canvas_.shade(middle, twig.to, 1.4F * leafLength_, 0.45F);
        for (int index = 0; index < count; ++index) {
            const vec2 base = glm::mix(twig.from, twig.to, rosette ? 1 : random_.unit());
            const vec2 direction = needle(twig.angle);
            const vec2 tip = base + leafLength_ * random_.between(0.75F, 1.1F) * direction;
            if (!fits(tip, 0)) continue;
            canvas_.stroke(base, tip, 0.55F * leafWidth_, 0.35F * leafWidth_,
                           brightness * leafColour(youth + 1.2F * random_.bell()),
                           shootTilt + 0.55F * direction);
        }
    }

    void paintLeaflets() {
        const float spacing = std::clamp(2 * kSide * leaves_.width / leaves_.length, 8.0F, kSide / 3);
        const int count = static_cast<int>(kSide / spacing);
        for (int index = 0; index < count; ++index) {
            const float place = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
            paintBlade(canvas_, {.shape = LeafShape::Frond,
                                 .base = corner_ + vec2(kSide * place, 0),
                                 .direction = {0, 1},
                                 .length = (kSide - kMargin) * random_.between(0.85F, 1),
                                 .width = 0.8F * spacing,
                                 .colour = leafColour(0.7F * random_.bell()),
                                 .tilt = randomTilt(0.2F),
                                 .bend = random_.between(-0.5F, 0.5F) * spacing / kSide});
        }
    }

    /// Blades that spread from the corner. Those of a fan are even and joined, and those of a tuft are not.
    void paintRays() {
        const bool fan = leaves_.shape == LeafShape::Fan;
        const float slenderness = std::clamp(leaves_.width / leaves_.length, 0.012F, 0.2F);
        const int count = static_cast<int>((fan ? 1.45F : 1.15F) / slenderness);
        const vec2 base = corner_ + kMargin;
        for (int index = 0; index < count; ++index) {
            const float place =
                (static_cast<float>(index) + (fan ? 0.5F : random_.unit())) / static_cast<float>(count);
            const float angle = glm::mix(0.7F * slenderness, kPiF / 2 - 0.7F * slenderness, place);
            const vec2 direction = heading(angle);
            const float length = fan ? (kSide - 2 * kMargin) * random_.between(0.92F, 1)
                                     : room(base, angle, 0) * random_.between(0.75F, 1);
            const float pleat = index % 2 == 0 ? 0.3F : -0.3F;
            paintBlade(canvas_,
                       {.shape = LeafShape::Lance,
                        .base = base,
                        .direction = direction,
                        .length = length,
                        .width = 1.25F * slenderness * kSide,
                        .colour = leafColour((fan ? 0.5F : 1.4F) * random_.bell()),
                        .tilt = pleat * vec2(-direction.y, direction.x) + randomTilt(fan ? 0.1F : 0.3F)});
        }
    }

    Canvas& canvas_;
    const PlantRecipe& recipe_;
    vec2 corner_;
    float texelsPerMetre_;
    Random random_;
    std::vector<Internode> twigs_;
    LeafRecipe leaves_;
    float leafLength_ = 0;
    float leafWidth_ = 0;
};

}  // namespace

PlantMaterial paintLeafySprays(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    // Shoots of needles read best with gaps between them, but an emptier card is costly to draw.
    constexpr float kLeastCover = 0.41F;
    Canvas canvas;
    for (const float looseness : {1.0F, 0.9F, 0.8F, 0.7F}) {
        canvas = Canvas();
        for (int design = 0; design < kSprayDesigns; ++design)
            SprayPainter(canvas, recipe, design).paintLeafy(leaves, looseness);
        if (leaves.shape > LeafShape::NeedleRosette || coverOfSprays(canvas) >= kLeastCover) break;
    }
    paintBoughs(canvas, recipe.seed);
    PlantMaterial material = canvas.finish(leaves.colour);
    material.foliage = true;
    return material;
}

PlantMaterial paintBareSprays(const PlantRecipe& recipe) {
    Canvas canvas;
    for (int design = 0; design < kSprayDesigns; ++design) SprayPainter(canvas, recipe, design).paintBare();
    paintBoughs(canvas, recipe.seed);
    return canvas.finish(recipe.bark.twigColour);
}

}  // namespace verdure
