// The textures of bedrock and of loose stones.
#include "render/bake/ground_textures.hpp"
#include "render/bake/texture_channel.hpp"

namespace verdure {
namespace {

using channels::kSide, channels::Channel, channels::wrapped, channels::tabulate, channels::around,
    channels::anywhere, channels::unitAt, channels::standardised, channels::fractal, channels::slopeOf,
    channels::hollowsOf, channels::interleave;

struct Facet {
    float heightTexels;
    float shade;       ///< From -½ to ½.
    float edgeTexels;  ///< The distance to the next facet.
};

/// Cells (Worley 1996), each a flat face with a height and a tilt of its own.
Facet facetAt(vec2 texel, ivec2 cells, uint32_t seed) {
    const vec2 point = texel * vec2(cells) / float{kSide};
    vec2 distances(9);
    Facet facet{};
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const ivec2 cell = ivec2(glm::floor(point)) + ivec2(neighbour % 3, neighbour / 3) - 1;
        const ivec2 inRepeat = (cell + 4 * cells) % cells;
        const uint32_t hash = hashOf(seed, inRepeat.x + kSide * inRepeat.y);
        const vec4 draws = vec4(uvec4(hash, hash >> 8, hash >> 16, hash >> 24) & 255U) / 255.0F;
        const vec2 offset = point - vec2(cell) - vec2(draws);
        // This measure of distance makes the cells nearly rectangular, as joints do.
        const float distance = std::max(std::abs(offset.x), std::abs(offset.y)) + 0.3F * glm::length(offset);
        if (distance < distances.x) {
            facet = {glm::dot(offset, vec2(draws.z, draws.w) - 0.5F) + 0.3F * unitFloat(hashOf(hash, 1)),
                     unitFloat(mixBits(hash)) - 0.5F};
        }
        distances = {std::min(distances.x, distance), glm::clamp(distance, distances.x, distances.y)};
    }
    const float widthTexels = float{kSide} / static_cast<float>(cells.y);
    return {facet.heightTexels * widthTexels, facet.shade, 0.5F * (distances.y - distances.x) * widthTexels};
}

/// A stone is what lies under a tilted, ridged top and five or six steep sides.
class Stone {
public:
    Stone(float radiusTexels, Random& random) : radius_(radiusTexels) {
        const float start = random.between(0, 2 * kPiF);
        const float flatness = random.between(0.5F, 1);
        for (size_t side = 0; side < sides_.size(); ++side) {
            const float turn = (static_cast<float>(side) + random.between(-0.4F, 0.4F)) * kPiF / 3;
            const float reach = random.between(0.65F, 1) * glm::mix(flatness, 1.0F, std::abs(std::cos(turn)));
            sides_[side] = vec3(unitAt(start + turn) / (reach * radius_), random.between(0.9F, 3));
        }
        top_ = vec2{random.between(-0.45F, 0.45F), random.between(-0.45F, 0.45F)};
        ridge_ = unitAt(random.between(0, kPiF));
    }

    /// It is negative beyond the stone.
    float heightAt(vec2 offset) const {
        float height = 0.8F * radius_ + glm::dot(top_, offset) - 0.35F * std::abs(glm::dot(ridge_, offset));
        for (const vec3& side : sides_)
            height = std::min(height, side.z * radius_ * (1 - glm::dot(vec2(side), offset)));
        return height;
    }

private:
    float radius_;
    std::array<vec3, 6> sides_{};
    vec2 top_{};
    vec2 ridge_{};  ///< The top falls away to both sides along this.
};

}  // namespace

std::vector<u8vec4> makeRockTexture() {
    constexpr std::array<ivec2, 4> kCells{{{3, 6}, {5, 19}, {13, 47}, {67, 89}}};
    constexpr std::array kCrackTexels{1.9F, 0.9F, 0.3F, 0.0F};
    // Weather wears the edges of small faces away, or they would draw a net of cells.
    constexpr std::array kSharpness{1.0F, 0.7F, 0.45F, 0.5F};
    const Channel warp = fractal(1300, 3, 0.55F);
    const Channel openness = fractal(1600, 7, 0.6F);
    const Channel grit = fractal(1900, 11, 0.95F);
    Channel stain{ivec2(kSide)};
    const Channel height = tabulate([&](ivec2 texel) {
        const vec2 point = vec2(texel) + 22.0F * vec2(wrapped(warp, texel), wrapped(warp, texel + kSide / 2));
        float sum = 2.4F * wrapped(grit, texel);
        float shade = 1 + 0.8F * wrapped(grit, {texel.y, texel.x});
        for (size_t octave = 0; octave < kCells.size(); ++octave) {
            const Facet facet = facetAt(point, kCells.at(octave), static_cast<uint32_t>(octave));
            // A joint gapes in places, and is closed in others.
            const float gape =
                kCrackTexels.at(octave) *
                saturate(0.05F + 3 * wrapped(openness, texel + 131 * static_cast<int>(octave)));
            sum += facet.heightTexels * kSharpness.at(octave) *
                   saturate(0.7F + 2 * wrapped(openness, texel + 77 * static_cast<int>(octave + 1)));
            shade *= (1 + 0.26F * facet.shade) * (1 - 0.85F * saturate(1.5F * gape - facet.edgeTexels));
        }
        wrapped(stain, texel) = shade;
        return sum;
    });
    const Channel hollows = hollowsOf(height, 4);
    const Channel brightness = tabulate([&](ivec2 texel) {
        return wrapped(stain, texel) * glm::clamp(1 - 0.09F * wrapped(hollows, texel), 0.3F, 1.2F);
    });
    return interleave({slopeOf(height, {1, 0}, 1.8F), slopeOf(height, {0, 1}, 1.8F),
                       standardised(height, 0.3F), standardised(brightness, 0.3F)});
}

std::vector<u8vec4> makeRubbleTexture() {
    constexpr int kStones = 9000;
    constexpr vec2 kRadiiTexels(2.2F, 21);
    Channel height(ivec2(kSide), 0);
    Channel size(ivec2(kSide), 0);
    Channel tone(ivec2(kSide), 0.75F);
    const Channel grit = fractal(2200, 23, 0.9F);
    Random random(5);
    for (int index = 0; index < kStones; ++index) {
        // Broken rock has a power law of sizes (Turcotte 1986).
        const float radius = std::min(kRadiiTexels.x * std::pow(1 - random.unit(), -0.55F), kRadiiTexels.y);
        const Stone stone(radius, random);
        const float shade = std::exp(0.27F * random.bell());
        const float foot = random.between(0, 4);
        around(anywhere(random), 1.5F * radius, [&](ivec2 texel, vec2 offset) {
            const float own = stone.heightAt(offset);
            if (own <= 0 || foot + own <= wrapped(height, texel)) return;
            wrapped(height, texel) = foot + own + 0.5F * wrapped(grit, texel);
            wrapped(size, texel) = std::log(radius);
            wrapped(tone, texel) = shade * (1 + 0.4F * wrapped(grit, texel));
        });
    }
    const Channel hollows = hollowsOf(height, 5);
    const Channel brightness = tabulate([&](ivec2 texel) {
        return wrapped(tone, texel) * glm::clamp(0.9F - 0.42F * wrapped(hollows, texel), 0.12F, 1.05F);
    });
    return interleave({slopeOf(height, {1, 0}, 2), slopeOf(height, {0, 1}, 2), standardised(size, 0.3F),
                       standardised(brightness, 0.3F)});
}

}  // namespace verdure
