#include "render/species/paint/bough_texture.hpp"

#include <algorithm>
#include <span>

#include "render/core/hash.hpp"
#include "render/species/paint/spray_layout.hpp"

namespace verdure {
namespace {

constexpr int kBoughTexels = kSprayTexels / kBoughsAcross;

/// One spray, laid into a bough.
struct Stamp {
    int design;
    vec2 centre;  ///< In texels, from the bough's corner.
    vec2 turn;    ///< A cosine and a sine.
    float sideTexels;
    float brightness;
    vec2 tilt;
};

vec2 turned(vec2 point, vec2 turn) {
    return {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

/// The mean of what the stamp's spray has under one texel of the bough.
Canvas::Texel paintAt(const Canvas& canvas, const Stamp& stamp, ivec2 texel) {
    constexpr int kTapsAcross = 3;
    const ivec2 corner = cornerOfSpray(stamp.design);
    Canvas::Texel sum;
    for (int tap = 0; tap < square(kTapsAcross); ++tap) {
        const vec2 at =
            vec2(texel) + (vec2(tap % kTapsAcross, tap / kTapsAcross) + 0.5F) / float{kTapsAcross};
        const vec2 uv = 0.5F + turned(at - stamp.centre, stamp.turn * vec2(1, -1)) / stamp.sideTexels;
        if (std::min(uv.x, uv.y) < 0 || std::max(uv.x, uv.y) >= 1) continue;
        const ivec2 source = corner + ivec2(uv * float{kSprayTexels});
        const auto& [colour, tilt, mask] = canvas.texels().at(source.x, source.y);
        sum = {sum.colour + mask * colour, sum.tilt + mask * tilt, sum.mask + mask};
    }
    if (sum.mask <= 0) return {};
    return {stamp.brightness * sum.colour / sum.mask, turned(sum.tilt / sum.mask, stamp.turn) + stamp.tilt,
            sum.mask / square(kTapsAcross)};
}

void lay(Canvas& canvas, ivec2 corner, const Stamp& stamp) {
    const float reach = 0.71F * stamp.sideTexels;
    const ivec2 low = glm::max(ivec2(stamp.centre - reach), 1);
    const ivec2 high = glm::min(ivec2(stamp.centre + reach), kBoughTexels - 2);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (const Canvas::Texel paint = paintAt(canvas, stamp, {x, y}); paint.mask > 0)
                canvas.blend(corner.x + x, corner.y + y, paint);
        }
    }
}

/// Of a few random places, the one furthest from the sprays so far. That leaves gaps, but no pattern.
vec2 freePlace(std::span<const vec2> taken, float marginTexels, Random& random) {
    constexpr int kTries = 10;
    vec2 best(0);
    float bestRoom = -1;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        const vec2 place =
            marginTexels + (kBoughTexels - 2 * marginTexels) * vec2{random.unit(), random.unit()};
        float room = kBoughTexels;
        for (const vec2 other : taken) room = std::min(room, glm::distance(place, other));
        if (room > bestRoom) std::tie(best, bestRoom) = std::pair(place, room);
    }
    return best;
}

void paintBough(Canvas& canvas, ivec2 corner, float spraysAcross, int designs, vec4 ofSprays, Random random) {
    constexpr size_t kMostSprays = 60;
    std::vector<vec2> taken;
    while (taken.size() < kMostSprays && canvas.meanOf(corner, kBoughTexels).a < kBoughFill * ofSprays.a) {
        const float side = kBoughTexels / spraysAcross * random.between(0.75F, 1.1F);
        const vec2 centre = taken.emplace_back(freePlace(taken, 0.44F * side, random));
        // Sprays fan out from the bough's base, which is at the corner.
        const float angle = std::atan2(centre.y, centre.x) - kPiF / 4 + 0.5F * random.bell();
        // A real spray that turns away also narrows. A painted one does not, so a larger tilt would darken
        // crowns that are lit from the front.
        constexpr float kTilt = 0.25F;
        lay(canvas, corner,
            {.design = static_cast<int>(random.bits() % static_cast<uint32_t>(designs)),
             .centre = centre,
             .turn = {std::cos(angle), std::sin(angle)},
             .sideTexels = side,
             .brightness = 0.35F + 0.75F * random.unit() + 0.55F * (centre.x + centre.y) / (2 * kBoughTexels),
             .tilt = kTilt * vec2{random.bell(), random.bell()}});
    }
    // A tree must keep its colour from one level to the next.
    canvas.matchColour(corner, kBoughTexels, ofSprays);
}

}  // namespace

vec4 meanOfSprays(const Canvas& canvas, int designs) {
    vec4 sum(0);
    for (int design = 0; design < designs; ++design)
        sum += canvas.meanOf(cornerOfSpray(design), kSprayTexels);
    return sum / static_cast<float>(designs);
}

void paintBoughs(Canvas& canvas, int designs, uint32_t seed) {
    const vec4 ofSprays = meanOfSprays(canvas, designs);
    for (int row = 0; row < kBoughsAcross; ++row) {
        for (int column = 0; column < kBoughsAcross; ++column) {
            paintBough(canvas, cornerOfSpray(kMostSprayDesigns) + kBoughTexels * ivec2(column, row),
                       kSpraysAcrossBough.at(row), designs, ofSprays, Random(hashOf(seed, row, column)));
        }
    }
}

}  // namespace verdure
