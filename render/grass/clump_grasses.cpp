#include "render/grass/clump_plants.hpp"

namespace verdure {
namespace {

constexpr float kDeadShare = 0.12F;
constexpr vec3 kStrawTone{2.5F, 1.45F, 1.9F};

struct Tuft {
    int blades;
    vec2 lengths;
    vec2 radii;
    float spread;
    float curl;
    float shade = 0;  ///< How much each blade darkens those behind it.
};

void paintTuft(ClumpPainter& painter, const Tuft& tuft) {
    Random& random = painter.random;
    for (int index = 0; index < tuft.blades; ++index) {
        const bool dead = random.unit() < kDeadShare;
        // Long blades come first, so that short ones hide their feet.
        const float rank = (static_cast<float>(index) + random.unit()) / static_cast<float>(tuft.blades);
        const float length =
            glm::mix(tuft.lengths.y, tuft.lengths.x, std::pow(rank, 0.7F)) * random.between(0.8F, 1.1F);
        const float curl = tuft.curl * (0.1F + square(random.unit()));
        const float spread = tuft.spread * (dead ? 2.2F : 0.8F + 0.9F * rank);
        Stalk stalk = painter.sprout(length, spread, curl);
        // Some blades root behind the others, so a dense tuft does not end in the straight edge of its card.
        stalk.base.y -= std::max(random.between(-14, 26), 0.0F);
        stalk = painter.fitted(stalk, 2);
        const float radius = random.between(tuft.radii.x, tuft.radii.y);
        const auto path = stalk.points();
        for (size_t joint = 0; tuft.shade > 0 && joint < Stalk::kSegments; joint += 4)
            painter.shade(path[joint], path[joint + 3], 4, tuft.shade);
        painter.blade(stalk, dead ? 0.75F * radius : radius,
                      painter.leafTone() * (dead ? kStrawTone : vec3(1)));
    }
}

/// Short side branches that end in spikelets: close for a foxtail, and open for a meadow grass.
void paintSeedHead(ClumpPainter& painter, const Stalk& stalk, float reach, vec3 colour) {
    Random& random = painter.random;
    const float headShare = std::min((16 + 2 * reach) / stalk.length, 0.4F);
    constexpr int kSpikelets = 19;
    for (int index = 0; index < kSpikelets; ++index) {
        const float rise = static_cast<float>(index) / kSpikelets;
        const float along = 1 - headShare * (1 - rise);
        const vec2 node = stalk.pointAt(along);
        const vec2 heading = headingOf(stalk.angleAt(along) + random.between(-0.85F, 0.85F));
        const vec2 seed = node + reach * (1.1F - rise) * random.between(0.3F, 1) * heading;
        const vec3 shade = colour * random.between(0.6F, 1.4F);
        painter.bloom.stroke(node, seed, 0.2F, 0.15F, shade);
        painter.bloom.stroke(seed, seed + 2.0F * heading, 0.6F, 0.3F, shade);
    }
}

}  // namespace

void paintFineGrass(ClumpPainter& painter) {
    paintTuft(painter, {.blades = 170, .lengths{55, 250}, .radii{0.45F, 0.9F}, .spread = 1, .curl = 1.5F});
}

void paintBroadGrass(ClumpPainter& painter) {
    paintTuft(painter, {.blades = 105, .lengths{70, 290}, .radii{1, 1.9F}, .spread = 1, .curl = 2.9F});
}

void paintThinGrass(ClumpPainter& painter) {
    paintTuft(painter, {.blades = 26, .lengths{50, 160}, .radii{0.6F, 1.2F}, .spread = 1.1F, .curl = 2});
}

void paintTussock(ClumpPainter& painter) {
    paintTuft(
        painter,
        {.blades = 260, .lengths{120, 270}, .radii{0.4F, 0.8F}, .spread = 1.5F, .curl = 1.7F, .shade = 0.1F});
    // The straw is painted as bloom, which keeps its own colour. Foliage is scaled until its mean is the
    // turf's colour, so this much straw among it would turn the living blades blue.
    Random& random = painter.random;
    for (int index = 0; index < 48; ++index) {
        const float length = 60 + 190 * square(random.unit());
        const float curl = 3.6F * (0.1F + square(random.unit()));
        const Stalk stalk = painter.fitted(painter.sprout(length, 2.4F, curl), 2);
        const vec3 straw = vec3(0.15F, 0.13F, 0.065F) * random.between(0.5F, 1.3F);
        paintStalk(painter.bloom, stalk, 0.45F, straw);
    }
}

void paintDeadStems(ClumpPainter& painter) {
    Random& random = painter.random;
    paintThinGrass(painter);
    for (int index = 0; index < 5; ++index) {
        const vec3 colour = glm::mix(vec3(0.08F, 0.05F, 0.028F), vec3(0.3F, 0.24F, 0.14F), random.unit());
        const float length = random.between(130, 240);
        const Stalk stalk = painter.fitted(painter.sprout(length, 1.2F, 0.3F), 26);
        const auto path = stalk.points();
        paintStalk(painter.bloom, stalk, 0.72F, colour);
        if (index % 3 == 2) {
            painter.bloom.stroke(path.back(), path.back() + 24.0F * headingOf(random.between(2, 4.2F)), 0.7F,
                                 0.5F, colour);
            continue;
        }
        for (int ray = -3; ray <= 3; ++ray) {
            const vec2 heading = headingOf(stalk.angleAt(1) + 0.24F * static_cast<float>(ray));
            const vec2 seeds = path.back() + random.between(11, 16) * heading;
            painter.bloom.stroke(path.back(), seeds, 0.3F, 0.3F, colour);
            painter.bloom.stroke(seeds, seeds + heading, 1, 1.3F, 0.7F * colour);
        }
    }
}

void paintSeedingGrass(ClumpPainter& painter) {
    constexpr vec3 kRipe{0.23F, 0.2F, 0.085F};
    constexpr std::array kUnripe{vec3(0.12F, 0.16F, 0.05F), vec3(0.13F, 0.095F, 0.06F)};
    Random& random = painter.random;
    for (size_t index = 0; index < 11; ++index) {
        const float length = random.between(165, 255);
        const float curl = random.between(0.1F, 0.9F);
        const float reach = index % 3 == 0 ? 2 : random.between(6, 13);
        const Stalk stalk = painter.fitted(painter.floweringStalk(length, 1.3F * curl), reach + 3);
        paintStalk(painter.foliage, stalk, 0.5F, painter.leafTone() * vec3(1.45F, 1.2F, 1.2F));
        const float node = random.between(0.3F, 0.55F);
        const float side = random.between(-1, 1);
        const Stalk flag{stalk.pointAt(node), stalk.angleAt(node) + 0.6F * side, 2 * side, 55};
        painter.blade(painter.fitted(flag, 2), 0.9F, vec3(1));
        paintSeedHead(painter, stalk, reach, glm::mix(kUnripe[index % 2], kRipe, random.unit()));
    }
    paintTuft(painter, {.blades = 85, .lengths{45, 170}, .radii{0.6F, 1.2F}, .spread = 1.1F, .curl = 2.1F});
}

}  // namespace verdure
