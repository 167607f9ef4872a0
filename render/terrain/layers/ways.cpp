// Roads and rivers: their beds and banks, their water and their surfaces.
#include "render/terrain/layers/layers.hpp"
#include "render/terrain/way_field.hpp"

namespace verdure {
namespace {

using glm::smoothstep;

/// The rise of a river's bank from the water, for each metre.
constexpr float kStrandSlope = 0.3F;

/// Returns 1 where a lattice shows cuttings and embankments, and 0 where it does not.
float earthworksAt(double spacingMetres) {
    return 1 - static_cast<float>(smoothstep(kSmoothedOverMetres / 2, kSmoothedOverMetres, spacingMetres));
}

/// What one way alone makes of the ground's height.
float heightBeside(const NearWay& near, float naturalMetres) {
    const bool river = near.way->isRiver();
    const float beyond = std::max(near.edgeMetres() - (river ? 0 : kShoulderMetres), 0.0F);
    const float lowest = river
                             ? std::min(kStrandSlope * beyond, 0.4F) - kFillSlope * std::max(beyond - 2, 0.0F)
                             : -kFillSlope * beyond;
    const float highest =
        river ? beyond * glm::mix(kStrandSlope, 0.7F, saturate(beyond / 3)) : kCutSlope * beyond;
    const float shaped = near.levelMetres + glm::clamp(naturalMetres - near.levelMetres, lowest, highest);
    // On a slope steeper than the banks, they would never meet the ground.
    return glm::mix(shaped, naturalMetres, smoothstep(7.0F, float{kWayReachMetres} - 5, beyond));
}

/// Where ways meet, the nearest counts most, so that there is no step between their levels.
void shapeFor(bool rivers, std::span<const NearWay> ways, const GroundInTheMaking& ground) {
    struct Sums {
        double rise = 0;
        double weight = 0;
        float roughness = 1;
    };
    std::vector<Sums> sums(ground.points.size());
    for (const NearWay& near : ways) {
        if (near.way->isRiver() != rivers) continue;
        const float natural = ground.heights[near.site];
        const double weight = std::exp(-1.5 * std::max(near.edgeMetres(), -4.0F));
        Sums& sum = sums[near.site];
        sum = {sum.rise + weight * (heightBeside(near, natural) - natural), sum.weight + weight,
               std::min(sum.roughness, smoothstep(kShoulderMetres, 5.0F, near.edgeMetres()))};
    }
    const float shown = earthworksAt(ground.spacingMetres);
    for (size_t site = 0; site < sums.size(); ++site) {
        if (sums[site].weight == 0) continue;
        // The ground has no roughness on a lake, in which a river digs no bed.
        const float share = shown * (rivers ? smoothstep(0.0F, 0.1F, ground.roughness[site]) : 1);
        ground.heights[site] += share * static_cast<float>(sums[site].rise / sums[site].weight);
        ground.roughness[site] *= glm::mix(1.0F, sums[site].roughness, shown);
    }
}

/// The members of a Land that the ground's shader reads as a road's look.
struct Surfacing {
    float share;
    float looseness;
    float tone;
};

/// Wheels keep two tracks pale and bare. Between them gravel darkens, and a dirt road grows grass.
Surfacing surfacingOf(const NearWay& near, float spacingMetres) {
    constexpr float kHalfGaugeMetres = 0.85F;
    const float share = near.shareWithin(0, spacingMetres);
    const float detail = 1 - smoothstep(0.4F, 1.2F, spacingMetres);
    const float lane = near.halfWidthMetres > 2.9F ? near.halfWidthMetres / 2 : 0;
    const float offTrack = std::abs(std::abs(near.centreMetres - lane) - kHalfGaugeMetres);
    const float worn = detail * share * (1 - smoothstep(0.2F, 0.65F, offTrack));
    if (near.way->kind == WayKind::Paved) {
        const float withShoulder = near.shareWithin(kShoulderMetres, spacingMetres);
        return {withShoulder, 0.5F * detail * (1 - share), 0.12F * worn};
    }
    if (near.way->kind == WayKind::Gravel) return {share, 0.5F + 0.17F * (detail - worn), worn};
    const float grassy = near.halfWidthMetres > kHalfGaugeMetres && lane == 0 ? 0.52F * (detail - worn) : 0;
    return {share * (1 - grassy), 1, worn};
}

/// A new road's verges and banks are raw earth. Over some years grass takes all but the steepest.
void paintBanks(const NearWay& near, float spacingMetres, int year, Land& land) {
    const float grownOver =
        near.way->editNumber == 0 ? 1 : smoothstep(0.0F, 8.0F, static_cast<float>(year - near.way->year));
    const float cleared = near.shareWithin(near.clearedMetres(), spacingMetres);
    const float banks = near.shareWithin(kShoulderMetres + near.bankMetres, spacingMetres);
    const float raw =
        glm::mix(0.5F * cleared + 0.4F * banks, 0.6F * banks * saturate(near.bankMetres / 2), grownOver);
    GroundShares verge{};
    verge[indexOf(GroundKind::Soil)] = std::max(raw / std::max(cleared, 1e-3F), land.sparse);
    land.blendGround(verge, cleared);
    land.photo.share *= 1 - (near.way->editNumber == 0 ? near.shareWithin(0, spacingMetres) : cleared);
    land.grass *= 1 - raw;
    land.flowers *= 1 - raw;
    for (float* share : {&land.crop, &land.hedge, &land.shrubs, &land.marked}) *share *= 1 - cleared;
}

void paintSurface(const NearWay& near, float spacingMetres, Land& land) {
    const Surfacing road = surfacingOf(near, spacingMetres);
    // The look reaches a sample further than the surface, since the two are interpolated apart.
    if (near.edgeMetres() > kShoulderMetres + 1.5F * spacingMetres + 0.3F) return;
    land.rowRadians = kPiF * road.looseness;
    land.tone = glm::mix(land.tone, road.tone, road.share);
    land.paved = std::max(land.paved, road.share);
    const float bare = smoothstep(0.15F, 0.6F, road.share);
    land.grass *= 1 - bare;
    land.flowers *= 1 - near.shareWithin(0, spacingMetres);
}

/// For each point, the road whose edge is nearest. It is null where there is none.
std::vector<const NearWay*> nearestRoads(std::span<const NearWay> ways, size_t points) {
    std::vector<const NearWay*> nearest(ways.empty() ? 0 : points);
    for (const NearWay& near : ways) {
        const NearWay*& best = nearest[near.site];
        if (!near.way->isRiver() && (best == nullptr || near.edgeMetres() < best->edgeMetres())) best = &near;
    }
    return nearest;
}

class WayLayer final : public LandLayer {
public:
    void shapeGround(const Scene& scene, const GroundInTheMaking& ground) const override {
        if (ground.spacingMetres >= kSmoothedOverMetres) return;
        const std::vector<NearWay> ways = waysNear(scene, ground.points, ground.spacingMetres);
        if (ways.empty()) return;
        shapeFor(/*rivers=*/true, ways, ground);
        shapeFor(/*rivers=*/false, ways, ground);
    }

    /// A road crosses water on a causeway, or over a culvert.
    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        if (!scene.file.rivers && spacingMetres >= kSmoothedOverMetres) return;
        const std::vector<NearWay> ways = waysNear(scene, points, spacingMetres);
        for (const NearWay& near : ways) {
            if (!near.way->isRiver()) continue;
            const float deepest = std::clamp(0.12F * near.way->widthMetres, 0.35F, 3.0F);
            float& depth = depthsMetres[near.site];
            depth = std::max(depth, std::min(-kStrandSlope * near.edgeMetres(), deepest));
        }
        for (const NearWay& near : ways) {
            if (near.way->isRiver() || spacingMetres >= kSmoothedOverMetres) continue;
            float& depth = depthsMetres[near.site];
            const float bank = kFillSlope * std::max(near.edgeMetres() - kShoulderMetres, 0.0F) - 1;
            if (near.edgeMetres() < 8)
                depth = std::min(depth, bank + 15 * smoothstep(4.0F, 8.0F, near.edgeMetres()));
        }
    }

    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<NearWay> ways = waysNear(scene, sites.points, sites.spacingMetres);
        const auto spacing = static_cast<float>(sites.spacingMetres);
        for (const NearWay* road : nearestRoads(ways, lands.size())) {
            if (road == nullptr) continue;
            paintBanks(*road, spacing, scene.year, lands[road->site]);
            paintSurface(*road, spacing, lands[road->site]);
        }
    }
};

}  // namespace

LayerPointer wayLayer() {
    return std::make_shared<WayLayer>();
}

}  // namespace verdure
