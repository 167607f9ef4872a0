#include "render/terrain/canopy_mix.hpp"

#include <algorithm>

#include "render/scene/land/flora.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

constexpr vec4 kBlends{kTropicalBlend, kBroadleafBlend, kConiferBlend, 2 * kConiferBlend - kBroadleafBlend};

/// Sums the trees of many stands.
class Tally {
public:
    explicit Tally(const Scene& scene)
        : flora_(*scene.flora),
          shares_(scene.file.forest.species.size(), vec4(0)),
          statures_(shares_.size(), vec2(0)) {}

    /// Every stand counts a little, and in every blend, so that even bare land has an answer.
    void add(uint32_t community, float cover, float blend, float heightMetres) {
        constexpr float kTrace = 1e-4F;
        heights_ += (cover + kTrace) * vec2(heightMetres, 1);
        for (int slot = 0; slot < gpu::kCanopyBlends; ++slot) {
            const float weight = kTrace + cover * saturate(1 - 4 * std::abs(blend - kBlends[slot]));
            const Guild& guild = flora_.communities()[community].guilds.at(slot / 2);
            for (const auto& [species, share] : guild.members) {
                shares_[species][slot] += weight * share;
                statures_[species] += weight * share * vec2(heightMetres / guild.usualMetres, 1);
            }
        }
    }

    CanopyMix finish() && {
        CanopyMix mix{.shares = std::move(shares_), .heightMetres = heights_.x / heights_.y};
        for (const vec2 sums : statures_) mix.statures.push_back(sums.y > 0 ? sums.x / sums.y : 1);
        return mix;
    }

private:
    const Flora& flora_;
    std::vector<vec4> shares_;
    std::vector<vec2> statures_;
    vec2 heights_{0};
};

CanopyMix mixOver(const Scene& scene, const Box2& box, int cells) {
    const StandLattice stands = sampleStands(scene, sampleGround(scene, box, cells));
    Tally tally(scene);
    for (size_t index = 0; index < stands.communities.size(); ++index) {
        tally.add(stands.communities[index], stands.cover.values()[index], stands.blend.values()[index],
                  stands.usualMetres[index]);
    }
    return std::move(tally).finish();
}

/// The four blends are evergreen and deciduous broadleaves, then evergreen and deciduous conifers.
CanopyMix mixOfPlanet(const Scene& scene) {
    Tally tally(scene);
    const std::vector<Community>& communities = scene.flora->communities();
    for (uint32_t index = 0; index < communities.size(); ++index)
        tally.add(index, communities[index].cover, 0.5F, communities[index].heightMetres);
    CanopyMix mix = std::move(tally).finish();
    const std::vector<vec4> all = std::exchange(mix.shares, std::vector(mix.shares.size(), vec4(0)));
    for (int slot = 0; slot < gpu::kCanopyBlends; ++slot) {
        const auto weightOf = [&](const vec4& shares) {
            const bool suits = scene.species[&shares - all.data()].deciduous == (slot % 2 == 1);
            return suits ? shares[slot / 2 + 1] : 0;
        };
        mix.shares[std::ranges::max_element(all, {}, weightOf) - all.begin()][slot] = 1;
    }
    return mix;
}

}  // namespace

CanopyMix canopyMixOf(const Scene& scene) {
    constexpr int kCells = 32;
    if (scene.planet) return mixOfPlanet(scene);
    const dvec2 size = scene.boundsGround.size();
    const dvec2 half(std::max(size.x, size.y) / 2);
    return mixOver(scene, {scene.boundsGround.centre() - half, scene.boundsGround.centre() + half}, kCells);
}

CanopyMix canopyMixAround(const Scene& scene, dvec2 point) {
    constexpr double kSideUnits = 4096;
    constexpr int kCells = 16;
    const dvec2 corner = glm::floor(point / kSideUnits) * kSideUnits;
    return mixOver(scene, {corner, corner + kSideUnits}, kCells);
}

}  // namespace verdure
