#include "render/plants/stand_model.hpp"

#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

constexpr ivec2 kAreaSteps{14, 10};
constexpr int kQuantiles = 24;
/// The share of trees whose species ignores the patch they stand in.
constexpr float kStrayShare = 0.22F;
/// Spaced crowns overlap less than scattered ones, so each hides this much more ground than in
/// the Boolean model, where cover = 1 - exp(-density × area): in open and in closed stands. The cover test
/// holds these values.
constexpr vec2 kSpacingGain{1.1F, 1.4F};

/// Height over the stand's height: a canopy that varies by a third, over a tail of young trees.
float relativeHeight(float quantile) {
    constexpr float kYoungShare = 0.28F;
    if (quantile < kYoungShare) return glm::mix(0.06F, 0.68F, quantile / kYoungShare);
    const float canopy = (quantile - kYoungShare) / (1 - kYoungShare);
    return 0.68F + 0.44F * canopy + (kTallestInStand - 1.12F) * square(square(square(canopy)));
}

}  // namespace

StandModel::StandModel(const Scene& scene) : scene_(scene) {
    const std::vector<SpeciesShare>& mix = scene.file.forest.species;
    double total = 0;
    for (const SpeciesShare& entry : mix) total += entry.share;
    double running = 0;
    for (size_t species = 0; species < mix.size(); ++species) {
        running += mix[species].share;
        cumulativeShares_.push_back(static_cast<float>(running / total));
        meanCrownMetres_ += static_cast<float>(mix[species].share / total) *
                            sizeAt(species, {.shelter = 0.6F, .vigour = 1}, 0.6F).crownDiameterMetres;

        Grid<float>& areas = crownAreas_.emplace_back(kAreaSteps + 1, 0.0F);
        for (int y = 0; y <= kAreaSteps.y; ++y) {
            for (int x = 0; x <= kAreaSteps.x; ++x) {
                const vec2 unit = vec2(std::max(x, 1), y) / vec2(kAreaSteps);
                for (int step = 0; step < kQuantiles; ++step) {
                    const float quantile = (static_cast<float>(step) + 0.5F) / kQuantiles;
                    const PlantSize size =
                        sizeAt(species, {.shelter = unit.y, .vigour = unit.x * kMaxVigour}, quantile);
                    areas.at(x, y) += kCrownFill * kPiF / 4 * square(size.crownDiameterMetres) / kQuantiles;
                }
            }
        }
    }
}

float StandModel::openness(float shelter) {
    return 1 - glm::smoothstep(0.05F, 0.6F, shelter);
}

size_t StandModel::speciesAt(float blend, float chance, float jitter) const {
    // Folding at the ends keeps a uniform blend uniform, and so the shares true.
    const float nearby = 1 - std::abs(1 - std::abs(blend + 0.5F * (jitter - 0.5F)));
    const float pick = chance < kStrayShare ? jitter : nearby;
    return std::upper_bound(cumulativeShares_.begin(), cumulativeShares_.end() - 1, pick) -
           cumulativeShares_.begin();
}

std::vector<float> StandModel::sharesAt(float blend) const {
    constexpr int kSteps = 64;
    std::vector<float> shares(cumulativeShares_.size(), 0);
    for (int step = 0; step < kSteps && !shares.empty(); ++step) {
        const float jitter = (static_cast<float>(step) + 0.5F) / kSteps;
        shares[speciesAt(blend, 0, jitter)] += kStrayShare / kSteps;
        shares[speciesAt(blend, 1, jitter)] += (1 - kStrayShare) / kSteps;
    }
    return shares;
}

float StandModel::treesPerSquareMetre(size_t species, const Stand& stand) const {
    const float area =
        crownAreas_[species].bilinear(vec2(stand.vigour / kMaxVigour, stand.shelter) * vec2(kAreaSteps));
    return -std::log(1 - stand.cover) / (glm::mix(kSpacingGain.x, kSpacingGain.y, stand.cover) * area);
}

PlantSize StandModel::sizeAt(size_t species, const Stand& stand, float quantile) const {
    const Species& kind = scene_.species[species];
    const float standHeight =
        kind.standHeightMetres * static_cast<float>(scene_.file.forest.heightScale) * stand.vigour;
    return typicalSize(kind, standHeight * relativeHeight(quantile), openness(stand.shelter));
}

}  // namespace verdure
