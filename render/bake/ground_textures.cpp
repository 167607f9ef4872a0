#include "render/bake/ground_textures.hpp"

#include "render/bake/texture_channel.hpp"

namespace verdure {
namespace {

using channels::kSide, channels::Channel, channels::wrapped, channels::tabulate, channels::around,
    channels::anywhere, channels::unitAt, channels::standardised, channels::fractal, channels::slopeOf,
    channels::hollowsOf, channels::interleave;

struct Strokes {
    int count;
    vec2 lengthTexels;
    float radiusTexels;
    float curl;
};

/// Later strokes lie on top, and so are brighter.
void paintStrokes(Channel& channel, const Strokes& strokes, uint32_t seed) {
    Random random(seed);
    const int reach = static_cast<int>(strokes.radiusTexels);
    for (int stroke = 0; stroke < strokes.count; ++stroke) {
        vec2 at = anywhere(random);
        float heading = random.between(0, 2 * kPiF);
        const float turn = strokes.curl * random.bell();
        const float brightness =
            random.between(0.5F, 1) * (0.2F + static_cast<float>(stroke) / static_cast<float>(strokes.count));
        const auto length = static_cast<int>(random.between(strokes.lengthTexels.x, strokes.lengthTexels.y));
        for (int step = 0; step < length; ++step, heading += turn) {
            at += unitAt(heading);
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; ++x) {
                    if (glm::length(vec2(x, y)) <= strokes.radiusTexels)
                        wrapped(channel, ivec2(at + float{kSide}) + ivec2(x, y)) = brightness;
                }
            }
        }
    }
}

Channel painted(std::initializer_list<Strokes> layers, uint32_t seed) {
    Channel channel(ivec2(kSide), 0);
    for (const Strokes& strokes : layers) paintStrokes(channel, strokes, ++seed);
    return standardised(channel, 0.4F);
}

struct FallenLeaves {
    Channel brightness{ivec2(kSide), 0.2F};
    Channel hue{ivec2(kSide), 0};
};

/// Each leaf is folded along its midrib, and shades what lies under its edge.
void dropLeaf(FallenLeaves& leaves, Random& random) {
    const float length = random.between(6, 12);
    const float width = length * random.between(0.35F, 0.7F);
    const vec2 along = unitAt(random.between(0, 2 * kPiF));
    const float brightness = std::exp(0.3F * random.bell());
    const float fold = random.between(-0.3F, 0.3F);
    const float hue = random.bell();
    around(anywhere(random), length + 3, [&](ivec2 texel, vec2 offset) {
        const float across = along.x * offset.y - along.y * offset.x;
        const float beyond = std::abs(across) - width * (1 - square(glm::dot(offset, along) / length));
        if (beyond > 0) {
            wrapped(leaves.brightness, texel) *= glm::mix(0.45F, 1.0F, saturate(beyond / 3.5F));
        } else {
            wrapped(leaves.brightness, texel) = brightness * (1 + (across > 0 ? fold : -fold));
            wrapped(leaves.hue, texel) = hue;
        }
    });
}

/// Sticks lie in tangles, where `density` is high.
Channel fallenSticks(const Channel& density) {
    Channel sticks(ivec2(kSide), 0);
    Random random(31);
    for (int stick = 0; stick < 2600; ++stick) {
        vec2 at = anywhere(random);
        if (wrapped(density, ivec2(at)) < random.between(-0.15F, 0.5F)) continue;
        float heading = random.between(0, 2 * kPiF);
        const float brightness = random.between(0.4F, 1);
        const auto steps = static_cast<int>(10 + 90 * square(square(random.unit())));
        for (int step = 0; step < steps; ++step, heading += 0.04F * random.bell()) {
            at += 0.5F * unitAt(heading);
            around(at, 2, [&](ivec2 texel, vec2 offset) {
                float& value = wrapped(sticks, texel);
                const float own = brightness * (1 - glm::length(offset));
                value = own > 0 ? std::max(value, own) : (value > 0 ? value : -0.2F);
            });
        }
    }
    return sticks;
}

}  // namespace

std::vector<u8vec4> makeNoiseTexture() {
    return interleave(
        {fractal(100, 5, 0.78F), fractal(400, 5, 0.78F), fractal(700, 9, 0.85F), fractal(1000, 9, 0.5F)});
}

std::vector<u8vec4> makeSwardTexture() {
    FallenLeaves leaves;
    Random random(7);
    for (int leaf = 0; leaf < 6500; ++leaf) dropLeaf(leaves, random);
    return interleave(
        {painted({{26000, {8, 30}, 0, 0.025F}, {1500, {6, 22}, 1, 0.04F}}, 10),
         painted({{30000, {4, 12}, 0, 0.01F}, {500, {2, 6}, 2.3F, 0.2F}, {90, {25, 130}, 1, 0.008F}}, 20),
         standardised(leaves.brightness, 0.35F), standardised(leaves.hue, 0.35F)});
}

std::vector<u8vec4> makeTussockTexture() {
    const Channel vigour = fractal(2500, 9, 0.8F);
    const Channel tufts = fractal(2800, 41, 1);
    Channel height(ivec2(kSide), 0);
    Channel tone(ivec2(kSide), 0);
    Random random(11);
    for (int tussock = 0; tussock < 7000; ++tussock) {
        const vec2 centre = anywhere(random);
        const float radius =
            (2 + 5 * square(square(random.unit()))) * (1 + 1.4F * wrapped(vigour, ivec2(centre)));
        const float shade = 0.3F * random.bell();
        around(centre, 1.3F * radius, [&](ivec2 texel, vec2 offset) {
            const float own = radius * (1 + wrapped(tufts, texel)) - glm::dot(offset, offset) / radius;
            if (own <= wrapped(height, texel)) return;
            wrapped(height, texel) = own;
            wrapped(tone, texel) = shade;
        });
    }
    const Channel hollows = hollowsOf(height, 3);
    const Channel brightness = tabulate([&](ivec2 texel) {
        return wrapped(tone, texel) - 0.3F * wrapped(hollows, texel) +
               0.45F * wrapped(vigour, {texel.y, texel.x}) + 0.5F * wrapped(tufts, {texel.y, texel.x});
    });
    return interleave({slopeOf(height, {1, 0}, 2), slopeOf(height, {0, 1}, 2), standardised(brightness, 0.3F),
                       fallenSticks(vigour)});
}

}  // namespace verdure
