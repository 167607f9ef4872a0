#include "render/terrain/relief/bedrock.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "render/core/lanes.hpp"

namespace verdure {
namespace {

constexpr std::array kBlockMetres{64.0, 23.0, 8.0, 2.8, kSmallestBlockMetres};
constexpr float kBlockHeight = 0.3F;  ///< Over its width.
/// Blocks up to this wide lie about on scree too.
constexpr double kWidestLooseBlockMetres = 4;

constexpr double kThickestBedMetres = 120;
constexpr double kThinnestBedMetres = 1.2;
constexpr double kBedRatio = 3.7;
constexpr dvec2 kDip(0.23, -0.14);  ///< The gradient of the beds.

/// Rises from 0 to 1 about `at` = ½, over twice `halfWidth`.
[[gnu::always_inline]] inline float riser(float at, float halfWidth) {
    const float share = std::min(std::max(0.5F + (at - 0.5F) / (2 * halfWidth), 0.0F), 1.0F);
    return share * share * (3 - 2 * share);
}

/// A place among whole numbers. The offset keeps the cast from rounding negative ones up.
struct Between {
    int first;
    float past;

    [[gnu::always_inline]] explicit Between(double place)
        : first(static_cast<int>(place + 0x1p29)), past(static_cast<float>(place + 0x1p29 - first)) {}
};

/// Two sets of joints cut the rock into staggered blocks, like bricks. Each has a height and a tilt.
[[gnu::always_inline]] inline float blocksAt(dvec2 point, float halfJoint, uint32_t seed) {
    const Between rows(point.y);
    const auto rowAt = [&](int row, float y) __attribute__((always_inline)) {
        const uint32_t rowHash = hashOf(seed, row);
        const Between columns(0.7 * point.x + unitFloat(rowHash));
        const auto blockAt = [&](int column, float x) __attribute__((always_inline)) {
            const uint32_t hash = hashOf(rowHash, column);
            const auto draw = [hash](int shift) {
                return static_cast<float>(static_cast<int>(hash >> shift & 255U)) / 255 - 0.5F;
            };
            return draw(0) + 1.3F * (draw(8) * x + draw(16) * y);
        };
        return glm::mix(blockAt(columns.first, columns.past), blockAt(columns.first + 1, columns.past - 1),
                        riser(columns.past, halfJoint));
    };
    return glm::mix(rowAt(rows.first, rows.past), rowAt(rows.first + 1, rows.past - 1),
                    riser(rows.past, halfJoint));
}

VERDURE_WIDEST_VECTORS void addBlocks(const Carving& carving, double widthMetres, dvec2 strike,
                                      std::span<float> metres) {
    const std::vector<float> bends = carving.noise(1.1 * widthMetres);
    const auto halfJoint =
        static_cast<float>(glm::clamp(0.7 * carving.spacingMetres / widthMetres, 0.06, 0.5));
    const float height = kBlockHeight * static_cast<float>(widthMetres) *
                         octaveWeight(widthMetres, 1.3 * carving.spacingMetres);
    const uint32_t seed = hashOf(carving.seed, static_cast<int>(widthMetres));
    const dvec2 turn = strike / widthMetres;
    const CragSite* sites = carving.sites.data();
    for (size_t index = 0; index < metres.size(); ++index) {
        const dvec2 point = times(sites[index].metres, turn) + dvec2(0.6, 0.75) * double{bends[index]};
        metres[index] += height * blocksAt(point, halfJoint, seed);
    }
}

/// The heights of blocks, in metres.
struct Blocks {
    std::vector<float> large;
    std::vector<float> loose;
};

Blocks blocksOf(const Carving& carving, double widestMetres) {
    Blocks blocks{std::vector<float>(carving.sites.size()), std::vector<float>(carving.sites.size())};
    dvec2 strike(0.96, 0.28);
    for (const double width : kBlockMetres) {
        strike = times(strike, {0.8, 0.6});
        if (width < 0.8 * widestMetres && width > 1.3 * carving.spacingMetres)
            addBlocks(carving, width, strike, width > kWidestLooseBlockMetres ? blocks.large : blocks.loose);
    }
    return blocks;
}

/// One hard bed, as seen from one point. Lengths are in thicknesses of a bed.
struct Cliff {
    float rise;  ///< What it adds to the ground's height.
    float bare;  ///< It is 1 on the cliff's face and lip, and 0 on the scree.
};

/// A cliff takes its height from the slopes above and below it, which become gentler. `level` is the point's
/// height over the middle of the bed. Blocks move only the face, by `shift`, so they make buttresses and
/// chimneys in it, and leave the slopes smooth. `run` is a noise that changes along the bed.
[[gnu::always_inline]] inline Cliff cliffOf(uint32_t bed, float level, float shift, float run,
                                            float halfFace) {
    // Beds of one thickness would look like a staircase.
    const float above = level + 0.4F * (unitFloat(mixBits(bed)) - 0.5F);
    // A cliff that ran on and on would look like a wall, so each gives out in places of its own. Some beds
    // are too soft to make one at all.
    const Between along(run + unitFloat(hashOf(bed, 1)));
    const float hardness =
        saturate(1.55F * unitFloat(bed) - 0.15F) * riser(std::abs(2 * along.past - 1) + 0.2F, 0.3F);
    return {hardness * (riser(above + shift + 0.5F, halfFace) - saturate(above + 0.5F)),
            saturate(3 * hardness) * saturate(1.6F - 8 * std::abs(above + shift - 0.06F))};
}

/// Raises the cliffs of beds of one thickness, as far as `shares` allows, and returns how bare they leave
/// each point. The steeper the land, the more of its rise the cliffs take, so that scree can rest between
/// them.
VERDURE_WIDEST_VECTORS std::vector<float> raiseCliffs(Carving& carving, std::span<const float> shares,
                                                      std::span<const float> shiftsMetres,
                                                      double thicknessMetres) {
    const std::vector<float> folds = carving.noise(6 * thicknessMetres);
    const std::vector<float> runs = carving.noise(2.1 * thicknessMetres);
    const auto thickness = static_cast<float>(thicknessMetres);
    const auto halfFace =
        static_cast<float>(glm::clamp(0.6 * carving.spacingMetres / thicknessMetres, 0.07, 0.5));
    const float height = thickness * octaveWeight(thicknessMetres, carving.spacingMetres);
    const uint32_t seed = hashOf(carving.seed, static_cast<int>(thicknessMetres));
    const CragSite* sites = carving.sites.data();
    float* metres = carving.metres.data();
    std::vector<float> bare(shares.size());
    for (size_t index = 0; index < bare.size(); ++index) {
        const double level = sites[index].heightMetres + metres[index] - glm::dot(kDip, sites[index].metres);
        const Between beds(level / thicknessMetres + 2.2 * folds[index]);
        // A face is moved by up to 0.3 here and 0.2 in cliffOf, and its half width is at most 0.5. The sum
        // must not pass 1, since only the two nearest beds are looked at, and the ground would step.
        const float shift = std::min(std::max(shiftsMetres[index] / thickness, -0.3F), 0.3F);
        const float run = 1.3F * runs[index];
        const Cliff below = cliffOf(hashOf(seed, beds.first), beds.past, shift, run, halfFace);
        const Cliff above = cliffOf(hashOf(seed, beds.first + 1), beds.past - 1, shift, run, halfFace);
        const float taken = 0.3F + 0.3F * saturate(3.5F * (glm::length(sites[index].gradient) - 0.55F));
        metres[index] += height * shares[index] * taken * (below.rise + above.rise);
        bare[index] = std::max(below.bare, above.bare);
    }
    return bare;
}

}  // namespace

void exposeBedrock(Carving& carving, std::span<const float> outcrops, double widestMetres) {
    const Blocks blocks = blocksOf(carving, widestMetres);
    std::vector<float> shifts(outcrops.size());
    std::ranges::transform(blocks.large, blocks.loose, shifts.begin(), std::plus());
    double thickness = std::min(1.1 * widestMetres, kThickestBedMetres);
    std::vector<float> bare = raiseCliffs(carving, outcrops, shifts, thickness);
    const std::vector<float> knobs = carving.noise(0.4 * thickness);
    for (size_t index = 0; index < bare.size(); ++index) {
        // Away from the cliffs, rock shows in knobs, and wherever the land is too steep for scree.
        const float sheer =
            glm::smoothstep(0.95F, 1.15F, glm::length(carving.sites[index].gradient) + 0.6F * knobs[index]);
        bare[index] = outcrops[index] * std::max(bare[index], sheer);
        carving.metres[index] += glm::mix(0.06F, 0.6F, bare[index]) * blocks.large[index] +
                                 glm::mix(0.4F, 1.0F, bare[index]) * blocks.loose[index];
    }
    // Thinner beds cut ledges into the bare rock.
    while ((thickness /= kBedRatio) > std::max(kThinnestBedMetres, carving.spacingMetres))
        raiseCliffs(carving, bare, blocks.loose, thickness);
}

}  // namespace verdure
