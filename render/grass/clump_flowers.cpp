#include "render/grass/clump_plants.hpp"

namespace verdure {
namespace {

/// Leaves that alternate up the lower part of a stalk.
struct StemLeaves {
    int count;
    float length;
    float width;
};

Stalk paintLeafyStalk(ClumpPainter& painter, vec2 lengths, float headRadius, const StemLeaves& leaves) {
    Random& random = painter.random;
    const float length = random.between(lengths.x, lengths.y);
    Stalk stalk = painter.floweringStalk(length, 0.5F);
    stalk = painter.fitted(stalk, std::max(1.3F * headRadius, 0.7F * leaves.length));
    paintStalk(painter.foliage, stalk, 0.58F, painter.leafTone() * 1.2F);
    for (int index = 0; index < leaves.count; ++index) {
        const float along =
            0.65F * (static_cast<float>(index) + random.unit()) / static_cast<float>(leaves.count);
        const float side = (index % 2 == 0 ? 1.0F : -1.0F) * random.between(0.35F, 0.9F);
        const float size = random.between(0.7F, 1) * (1 - 0.6F * along);
        painter.leaf({LeafShape::Lance, stalk.pointAt(along), headingOf(stalk.angleAt(along) + side),
                      size * leaves.length, size * leaves.width, painter.leafTone(), vec2(0), 0.15F * side});
    }
    return stalk;
}

/// Heads are turned towards the viewer, who as a rule looks down on the card.
void paintHead(ClumpPainter& painter, Rosette head, const Stalk& stalk) {
    Random& random = painter.random;
    const float size = random.between(0.78F, 1.08F);
    head.radius *= size;
    head.eyeRadius *= size;
    head.cup *= random.between(0.6F, 1.3F);
    const float lean = stalk.angleAt(1) + 0.25F * random.bell();
    painter.rosette(painter.bloom, head, stalk.pointAt(1), lean, random.between(0.4F, 0.9F));
}

void paintNoddingBud(ClumpPainter& painter) {
    Stalk stalk = painter.floweringStalk(painter.random.between(130, 200), 0.3F);
    stalk = painter.fitted(stalk, 26);
    const Stalk hook{stalk.pointAt(1), stalk.angleAt(1), std::copysign(3.0F, stalk.curl), 22};
    paintStalk(painter.foliage, stalk, 0.55F, vec3(1.2F));
    paintStalk(painter.foliage, hook, 0.5F, vec3(1.2F));
    painter.foliage.stroke(hook.pointAt(1), hook.pointAt(1) + vec2(0, 4), 2, 2.3F, {1.6F, 1.45F, 1.9F});
}

/// Whorls of pea flowers, each with a pale banner, that shrink to green buds at the top.
void paintLupineSpike(ClumpPainter& painter, const Stalk& stalk) {
    constexpr vec3 kBanner{0.48F, 0.44F, 0.62F};
    constexpr vec3 kBud{0.3F, 0.34F, 0.3F};
    constexpr int kWhorls = 10;
    Random& random = painter.random;
    const vec3 blue = glm::mix(vec3(0.09F, 0.075F, 0.36F), vec3(0.19F, 0.115F, 0.41F), random.unit());
    const float spikeShare = random.between(48, 70) / std::max(stalk.length, 100.0F);
    for (int whorl = 0; whorl < kWhorls; ++whorl) {
        const float rise = static_cast<float>(whorl) / (kWhorls - 1);
        const vec2 node = stalk.pointAt(1 - spikeShare * std::pow(1 - rise, 1.25F));
        const float size = 1 - 0.68F * square(rise);
        for (const float side : {-1.0F, 1.0F, -0.4F, 0.4F}) {
            const float across = 7.5F * size * (side + 0.15F * random.bell());
            const vec2 keel = node + vec2(across, 1.1F * random.bell());
            const vec3 colour = glm::mix(blue, kBud, square(square(rise))) * random.between(0.7F, 1.35F);
            const vec2 throat = glm::mix(node, keel, 0.6F);
            painter.bloom.stroke(throat, keel, 1.2F * size, 1.9F * size, colour);
            painter.bloom.stroke(throat - vec2(0, 1.5F), throat - vec2(0, 2.5F), size, 1.1F * size,
                                 glm::mix(colour, kBanner, random.unit()));
        }
    }
}

/// Leaves of several leaflets, each on its own stalk from the ground; the highest first.
void paintRosetteLeaves(ClumpPainter& painter, int count, vec2 lengths, Rosette leaf) {
    const float radius = leaf.radius;
    for (int index = 0; index < count; ++index) {
        const float length = glm::mix(lengths.y, lengths.x,
                                      std::pow(static_cast<float>(index) / static_cast<float>(count), 0.8F));
        const Stalk stalk = painter.fitted(painter.sprout(length, 1.2F, 0.5F), 1.2F * radius);
        leaf.colour = painter.leafTone();
        leaf.innerColour *= leaf.colour.g / leaf.innerColour.g * 1.15F;
        leaf.radius = radius * painter.random.between(0.65F, 1.05F);
        paintStalk(painter.foliage, stalk, 0.5F, leaf.colour);
        const float lean = 0.5F * stalk.angleAt(1) + 0.2F * painter.random.bell();
        painter.shade(stalk.pointAt(1), stalk.pointAt(0.99F), 1.6F * leaf.radius, 0.5F);
        painter.rosette(painter.foliage, leaf, stalk.pointAt(1), lean, painter.random.between(0.35F, 0.9F));
    }
}

void paintCloverHead(ClumpPainter& painter, vec2 centre) {
    Random& random = painter.random;
    const float radius = random.between(7, 9.5F);
    for (int floret = 0; floret < 70; ++floret) {
        const float inward = static_cast<float>(floret) / 70;
        const vec2 heading = headingOf(random.between(-2.6F, 2.6F));
        const vec2 tip = centre + radius * std::sqrt(1 - inward) * heading;
        painter.bloom.stroke(glm::mix(centre + vec2(0, 4), tip, 0.55F), tip, 1, 0.8F,
                             glm::mix(vec3(0.36F, 0.05F, 0.17F), vec3(0.66F, 0.3F, 0.48F), random.unit()));
    }
}

void paintBilberryShoot(ClumpPainter& painter, const Stalk& shoot, float leafyFrom) {
    Random& random = painter.random;
    paintStalk(painter.foliage, shoot, 0.7F, vec3(0.85F));
    const vec3 tone = painter.leafTone();
    const int leaves = static_cast<int>(shoot.length * (1 - leafyFrom) / 10) + 1;
    for (int index = 0; index < leaves; ++index) {
        const float along = 1 - (1 - leafyFrom) * static_cast<float>(index) / static_cast<float>(leaves);
        const float side = (index % 2 == 0 ? 1.0F : -1.0F) * random.between(0.5F, 1.4F);
        const float length = random.between(12, 19);
        const float width = length * random.between(0.35F, 0.65F);
        painter.leaf({LeafShape::Ovate, shoot.pointAt(along), headingOf(0.6F * shoot.angleAt(along) + side),
                      length, width, tone * random.between(0.78F, 1.25F), vec2(0), 0.08F * side});
    }
}

}  // namespace

void paintPoppies(ClumpPainter& painter) {
    constexpr Rosette kHead{.petals = 4,
                            .radius = 18,
                            .fullness = 1.35F,
                            .cup = 0.62F,
                            .taper = 0.22F,
                            .raggedness = 0.13F,
                            .colour{0.66F, 0.022F, 0.01F},
                            .innerColour{0.42F, 0.008F, 0.006F},
                            .eyeRadius = 3,
                            .eyeColour{0.02F, 0.018F, 0.02F}};
    paintThinGrass(painter);
    for (int bud = 0; bud < 3; ++bud) paintNoddingBud(painter);
    for (const vec2 lengths : {vec2(205, 240), {150, 200}}) {
        paintHead(painter, kHead, paintLeafyStalk(painter, lengths, kHead.radius, {7, 36, 8}));
    }
}

void paintDaisies(ClumpPainter& painter) {
    constexpr Rosette kHead{.petals = 19,
                            .radius = 10,
                            .fullness = 0.7F,
                            .cup = 0.1F,
                            .taper = 0.12F,
                            .raggedness = 0.08F,
                            .colour{0.66F, 0.66F, 0.61F},
                            .innerColour{0.56F, 0.57F, 0.46F},
                            .eyeRadius = 3.9F,
                            .eyeColour{0.55F, 0.3F, 0.01F}};
    paintThinGrass(painter);
    for (int index = 0; index < 6; ++index) {
        paintHead(painter, kHead, paintLeafyStalk(painter, {140, 245}, kHead.radius, {6, 24, 5}));
    }
}

void paintButtercups(ClumpPainter& painter) {
    constexpr Rosette kHead{.petals = 5,
                            .radius = 6,
                            .fullness = 1.05F,
                            .cup = 0.5F,
                            .taper = 0.3F,
                            .raggedness = 0.05F,
                            .colour{0.8F, 0.58F, 0.008F},
                            .innerColour{0.74F, 0.48F, 0.006F},
                            .eyeRadius = 1.2F,
                            .eyeColour{0.45F, 0.4F, 0.02F}};
    paintThinGrass(painter);
    for (int index = 0; index < 5; ++index) {
        const Stalk stalk = paintLeafyStalk(painter, {160, 245}, 12, {3, 22, 3.5F});
        paintHead(painter, kHead, stalk);
        for (const float side : {-0.5F, 0.5F}) {
            const float node = painter.random.between(0.55F, 0.8F);
            const float length = stalk.length * (1 - node) * painter.random.between(0.6F, 1.1F);
            const Stalk fork =
                painter.fitted({stalk.pointAt(node), stalk.angleAt(node) + side, -side, length}, 8);
            paintStalk(painter.foliage, fork, 0.42F, vec3(1.25F));
            if (painter.random.unit() < 0.7F) paintHead(painter, kHead, fork);
        }
    }
    paintRosetteLeaves(painter, 12, {25, 95}, {5, 13, 0.7F, 0.1F, 0.55F, 0.3F, vec3(1), vec3(1)});
}

void paintLupines(ClumpPainter& painter) {
    for (int index = 0; index < 4; ++index) {
        paintLupineSpike(painter, paintLeafyStalk(painter, {175, 250}, 9, {}));
    }
    paintRosetteLeaves(painter, 40, {25, 150}, {9, 18, 0.5F, 0.25F, 0.35F, 0.1F, vec3(1), vec3(1)});
}

void paintCornflowers(ClumpPainter& painter) {
    constexpr Rosette kHead{.petals = 9,
                            .radius = 9,
                            .fullness = 0.7F,
                            .cup = 0.3F,
                            .taper = 0.1F,
                            .raggedness = 0.28F,
                            .colour{0.09F, 0.17F, 0.7F},
                            .innerColour{0.11F, 0.1F, 0.52F},
                            .eyeRadius = 2,
                            .eyeColour{0.13F, 0.03F, 0.26F}};
    paintThinGrass(painter);
    for (int index = 0; index < 5; ++index) {
        const Stalk stalk = paintLeafyStalk(painter, {150, 245}, 11, {7, 32, 3});
        painter.foliage.stroke(stalk.pointAt(0.97F), stalk.pointAt(1), 2.2F, 1.6F, vec3(0.9F));
        paintHead(painter, kHead, stalk);
    }
}

void paintDock(ClumpPainter& painter) {
    Random& random = painter.random;
    for (int index = 0; index < 3; ++index) paintLeafyStalk(painter, {170, 245}, 8, {9, 52, 17});
    for (int index = 0; index < 22; ++index) {
        const float length = random.between(45, 75);
        const float reach = random.between(15, 130);
        const Stalk stalk = painter.fitted(painter.sprout(reach, 1.3F, 0.5F), 0.6F * length);
        const vec2 base = stalk.pointAt(1);
        const float side = random.between(-1.2F, 1.2F) - (base.x - 0.5F * kClumpTexels) / 160;
        const float width = length * random.between(0.25F, 0.45F);
        const vec2 tip = base + length * headingOf(side);
        const vec3 tone = painter.leafTone();
        paintStalk(painter.foliage, stalk, 0.8F, tone);
        if (std::abs(tip.x - 0.5F * kClumpTexels) > 110) continue;
        painter.leaf({LeafShape::Ovate, base, headingOf(side), length, width, tone, vec2(0), 0.1F * side});
    }
}

void paintClover(ClumpPainter& painter) {
    for (int index = 0; index < 4; ++index) {
        paintCloverHead(painter, paintLeafyStalk(painter, {165, 240}, 10, {}).pointAt(1));
    }
    paintRosetteLeaves(painter, 70, {20, 185}, {3, 16, 0.55F, 0.15F, 0.42F, 0.07F, vec3(1), vec3(1)});
}

void paintSorrel(ClumpPainter& painter) {
    paintRosetteLeaves(painter, 62, {25, 225}, {3, 18, 0.68F, -0.2F, 0.14F, 0.05F, vec3(1), vec3(1)});
}

void paintBilberry(ClumpPainter& painter) {
    Random& random = painter.random;
    for (int index = 0; index < 13; ++index) {
        Stalk shoot = painter.sprout(random.between(90, 240), 1, 0.4F);
        shoot.wander *= 3;
        shoot = painter.fitted(shoot, 19);
        paintBilberryShoot(painter, shoot, 0.45F);
        for (const float side : {-0.8F, 0.8F, -0.5F}) {
            const float node = random.between(0.15F, 0.7F);
            const Stalk twig{shoot.pointAt(node), shoot.angleAt(node) + side, -0.4F * side,
                             random.between(30, 65)};
            paintBilberryShoot(painter, painter.fitted(twig, 19), 0.25F);
        }
    }
}

}  // namespace verdure
