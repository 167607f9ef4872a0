#include "render/terrain/relief/gullies.hpp"

#include <array>

namespace verdure {
namespace {

constexpr double kNarrowestGullyMetres = 7;
constexpr double kGullyRatio = 2.6;
constexpr float kGullyDepth = 0.3F;  ///< Over its width.
constexpr double kGullyLength = 4;   ///< Over its width.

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

/// Fallen stones gather in hollows and at the foot of a face. They rest at about 35°, and never above 45°.
float talusShareAt(const CragSite& site) {
    return glm::smoothstep(-0.022F, 0.022F, site.hollowness) *
           (1 - glm::smoothstep(0.8F, 1.0F, glm::length(site.gradient)));
}

}  // namespace

// The gullies lie along the zero lines of the noise, so they join and fork. Their floors are V-shaped.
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

std::vector<float> buryInTalus(Carving& carving, double widestMetres) {
    std::vector<float> outcrops = carving.noise(1.3 * widestMetres);
    for (size_t index = 0; index < outcrops.size(); ++index) {
        const float rib = carving.metres[index] / (kGullyDepth * static_cast<float>(widestMetres));
        const float slope = glm::length(carving.sites[index].gradient);
        const float talus = talusShareAt(carving.sites[index]);
        outcrops[index] = glm::smoothstep(0.3F, 0.55F, outcrops[index] + 0.9F * rib + slope - 1.1F * talus);
        // Stones and snow run down the floor of each gully, which parts the cliffs into buttresses. A face
        // that is too steep for them stays whole.
        outcrops[index] *=
            std::max(glm::smoothstep(-0.24F, -0.06F, rib), glm::smoothstep(0.75F, 1.0F, slope));
        carving.metres[index] *= 1 - 0.85F * talus;
    }
    return outcrops;
}

}  // namespace verdure
