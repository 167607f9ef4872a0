#include "render/terrain/relief/crags.hpp"

#include <array>

#include "render/core/hash.hpp"
#include "render/core/lanes.hpp"
#include "render/core/noise.hpp"
#include "render/terrain/relief/hummocks.hpp"

namespace verdure {
namespace {

constexpr double kWidestGullyMetres = 150;
constexpr double kNarrowestGullyMetres = 7;
constexpr double kGullyRatio = 2.6;
constexpr float kGullyDepth = 0.3F;  ///< Over its width.
constexpr double kGullyLength = 4;   ///< Over its width.

constexpr std::array kBlockMetres{64.0, 23.0, 8.0, 2.8, 1.0};
constexpr float kBlockHeight = 0.3F;  ///< Over its width.

constexpr std::array kBedMetres{26.0, 7.0, 1.7};
constexpr dvec2 kDip(0.23, -0.14);  ///< The gradient of the beds.

/// What the steps below share.
struct Carving {
    std::span<const CragSite> sites;
    double spacingMetres;
    uint32_t seed;
    std::vector<float> metres = std::vector<float>(sites.size());

    std::vector<float> noise(double wavelengthMetres) {
        std::vector<dvec2> points(sites.size());
        for (size_t index = 0; index < sites.size(); ++index)
            points[index] = times(sites[index].metres, dvec2(0.8, 0.6) / wavelengthMetres);
        std::vector<float> values(sites.size());
        addPerlin(points, hashOf(seed, static_cast<int>(100 * wavelengthMetres)), 1, values);
        return values;
    }
};

/// Noise cannot follow a turning slope without shearing, so it is drawn out along two of six fixed bearings,
/// one each side of the fall line, and the two are blended.
struct FallLines {
    std::array<std::vector<dvec2>, 2> metres;  ///< Along the bearing, shortened, and across it.
    std::vector<vec2> weights;
};

FallLines fallLinesOf(std::span<const CragSite> sites) {
    constexpr double kCos30 = 0.8660254;
    constexpr std::array<dvec2, 6> kTurns{
        {{1, 0}, {kCos30, -0.5}, {0.5, -kCos30}, {0, -1}, {-0.5, -kCos30}, {-kCos30, -0.5}}};
    FallLines lines{{std::vector<dvec2>(sites.size()), std::vector<dvec2>(sites.size())},
                    std::vector<vec2>(sites.size())};
    for (size_t index = 0; index < sites.size(); ++index) {
        // This runs from 0 to 6 over half a turn, nearly as the angle does.
        const vec2 gradient = sites[index].gradient * std::copysign(1.0F, sites[index].gradient.y);
        const float bearing = 3 - 3 * gradient.x / (std::abs(gradient.x) + gradient.y + 1e-6F);
        const auto first = static_cast<size_t>(bearing);
        const float past = bearing - static_cast<float>(first);
        lines.weights[index] = glm::normalize(vec2(1 - past, past));
        for (size_t side = 0; side < 2; ++side) {
            const dvec2 turned = times(sites[index].metres, kTurns[(first + side) % kTurns.size()]);
            lines.metres[side][index] = {turned.x / kGullyLength, turned.y};
        }
    }
    return lines;
}

/// The gullies lie along the zero lines of the noise, so they join and fork. Their floors are V-shaped.
void cutGullies(Carving& carving, double widestMetres) {
    const FallLines lines = fallLinesOf(carving.sites);
    const size_t count = carving.sites.size();
    std::vector<dvec2> points(count);
    for (double width = widestMetres; width > std::max(kNarrowestGullyMetres, carving.spacingMetres);
         width /= kGullyRatio) {
        std::array noises{std::vector<float>(count), std::vector<float>(count)};
        for (size_t side = 0; side < 2; ++side) {
            for (size_t index = 0; index < count; ++index)
                points[index] = lines.metres[side][index] * (1 / width);
            addPerlin(points, carving.seed + static_cast<uint32_t>(width), 1, noises[side]);
        }
        const float depth =
            kGullyDepth * static_cast<float>(width) * octaveWeight(width, carving.spacingMetres);
        for (size_t index = 0; index < count; ++index) {
            const float noise = glm::dot(lines.weights[index], vec2(noises[0][index], noises[1][index]));
            carving.metres[index] += depth * (std::abs(noise) - 0.24F);
        }
    }
}

/// Fallen stones gather in hollows and at the foot of a face. They rest at about 35°, and never above 45°.
float talusShareAt(const CragSite& site) {
    return glm::smoothstep(-0.022F, 0.022F, site.hollowness) *
           (1 - glm::smoothstep(0.8F, 1.0F, glm::length(site.gradient)));
}

/// Fills in the gullies where talus lies, and returns the share of the ground where rock still crops out. It
/// does so most on ribs.
std::vector<float> buryInTalus(Carving& carving, double widestMetres) {
    std::vector<float> outcrops = carving.noise(1.3 * widestMetres);
    for (size_t index = 0; index < outcrops.size(); ++index) {
        const float rib = carving.metres[index] / (kGullyDepth * static_cast<float>(widestMetres));
        const float slope = glm::length(carving.sites[index].gradient);
        const float talus = talusShareAt(carving.sites[index]);
        outcrops[index] = glm::smoothstep(0.3F, 0.55F, outcrops[index] + 0.9F * rib + slope - 1.1F * talus);
        carving.metres[index] *= 1 - 0.85F * talus;
    }
    return outcrops;
}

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

VERDURE_WIDEST_VECTORS void breakBlocks(Carving& carving, std::span<const float> outcrops, double widthMetres,
                                        dvec2 strike) {
    const std::vector<float> bends = carving.noise(1.1 * widthMetres);
    const auto halfJoint =
        static_cast<float>(glm::clamp(0.7 * carving.spacingMetres / widthMetres, 0.06, 0.5));
    const float height = kBlockHeight * static_cast<float>(widthMetres) *
                         octaveWeight(widthMetres, 1.3 * carving.spacingMetres);
    // Small blocks lie about on scree too.
    const float loose = widthMetres < 4 ? 0.45F : 0.04F;
    const uint32_t seed = hashOf(carving.seed, static_cast<int>(widthMetres));
    const dvec2 turn = strike / widthMetres;
    const CragSite* sites = carving.sites.data();
    float* metres = carving.metres.data();
    for (size_t index = 0; index < outcrops.size(); ++index) {
        const dvec2 point = times(sites[index].metres, turn) + dvec2(0.6, 0.75) * double{bends[index]};
        metres[index] += height * std::max(outcrops[index], loose) * blocksAt(point, halfJoint, seed);
    }
}

/// Squeezes some runs of beds and stretches others, since beds of one thickness would look like a staircase.
[[gnu::always_inline]] inline double unevenly(double beds, uint32_t seed) {
    constexpr double kBedsInRun = 2.3;
    const Between runs(beds / kBedsInRun);
    const float shift =
        glm::mix(unitFloat(hashOf(~seed, runs.first)), unitFloat(hashOf(~seed, runs.first + 1)), runs.past);
    return 0.8 * (beds + 0.95 * kBedsInRun * shift);
}

/// Each bed of rock is worn into a ledge and a cliff, the more so the harder it is.
VERDURE_WIDEST_VECTORS void stepBeds(Carving& carving, std::span<const float> outcrops,
                                     double thicknessMetres) {
    const std::vector<float> folds = carving.noise(3 * thicknessMetres);
    const auto halfCliff =
        static_cast<float>(glm::clamp(0.7 * carving.spacingMetres / thicknessMetres, 0.12, 0.5));
    const float height =
        static_cast<float>(thicknessMetres) * octaveWeight(thicknessMetres, carving.spacingMetres);
    const uint32_t seed = carving.seed;
    const CragSite* sites = carving.sites.data();
    float* metres = carving.metres.data();
    for (size_t index = 0; index < outcrops.size(); ++index) {
        const double level = sites[index].heightMetres + metres[index] - glm::dot(kDip, sites[index].metres);
        const Between beds(unevenly(level / thicknessMetres + 0.9 * folds[index], seed));
        // A ledge that ran on and on would look like a path, so each bed gives out in places of its own.
        const Between along(2.2F * folds[index] + unitFloat(hashOf(~seed, beds.first)));
        const float hardness =
            0.95F * square(unitFloat(hashOf(seed, beds.first))) * riser(std::abs(2 * along.past - 1), 0.3F);
        metres[index] += height * outcrops[index] * hardness * (riser(beds.past, halfCliff) - beds.past);
    }
}

}  // namespace

Crags::Crags(const SceneFile& file, double widestMetres)
    : seed_(hashOf(file.seed, 0xc4a6)),
      widestMetres_(std::min(widestMetres, kWidestGullyMetres)),
      treeLineMetres_(static_cast<float>(file.forest.treeLineMetres.value_or(1e5))),
      waterLevelMetres_(static_cast<float>(file.waterLevelMetres.value_or(-1e5))) {}

bool Crags::showAt(double spacingMetres) const {
    return widestMetres_ > std::max(kBlockMetres.back(), spacingMetres);
}

std::vector<Craggy> Crags::among(std::span<const float> slopes, std::span<const float> heightsMetres,
                                 std::span<const float> stoniness) const {
    constexpr float kLeastSlope = 0.55F;
    constexpr float kEasingWhereBare = 0.34F;
    constexpr float kBankMetres = 25;  // No gully may dip under a lake.
    std::vector<Craggy> craggy;
    for (size_t index = 0; index < slopes.size(); ++index) {
        const float height = heightsMetres[index];
        const float alpine = saturate((height - treeLineMetres_) * 0.003F + 0.3F);
        const float steepness =
            slopes[index] + kEasingWhereBare * std::max(alpine, stoniness.empty() ? 0 : stoniness[index]);
        if (steepness <= kLeastSlope) continue;
        craggy.push_back({index, glm::smoothstep(kLeastSlope, kLeastSlope + 0.3F, steepness) *
                                     saturate((height - waterLevelMetres_) / kBankMetres)});
    }
    return craggy;
}

std::vector<float> Crags::at(std::span<const CragSite> sites, double spacingMetres) const {
    Carving carving{sites, spacingMetres, seed_};
    cutGullies(carving, widestMetres_);
    const std::vector<float> outcrops = buryInTalus(carving, widestMetres_);
    dvec2 strike(0.96, 0.28);
    for (const double width : kBlockMetres) {
        strike = times(strike, {0.8, 0.6});
        if (width < 0.8 * widestMetres_ && width > 1.3 * spacingMetres)
            breakBlocks(carving, outcrops, width, strike);
    }
    for (const double thickness : kBedMetres) {
        if (thickness < 0.6 * widestMetres_ && thickness > spacingMetres)
            stepBeds(carving, outcrops, thickness);
    }
    return std::move(carving.metres);
}

}  // namespace verdure
