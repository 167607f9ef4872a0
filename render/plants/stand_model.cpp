#include "render/plants/stand_model.hpp"

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/scene/land/flora.hpp"
#include "render/terrain/canopy_mix.hpp"
#include "render/terrain/stand_field.hpp"

namespace verdure {
namespace {

constexpr ivec2 kAreaSteps{14, 10};
constexpr int kQuantiles = 30;
/// Spaced crowns overlap less than scattered ones, so each hides this much more ground than in
/// the Boolean model, where cover = 1 - exp(-density × area): in open and in closed stands. The cover test
/// holds these values.
constexpr vec2 kSpacingGain{1.03F, 1.24F};

/// The mean of canopyHeight.
constexpr float kMeanCanopyHeight = 0.912F;

/// Height over the stand's height, at a quantile of the canopy. It varies by a third, and a few giants stand
/// clear of the rest.
float canopyHeight(float quantile) {
    return 0.7F + 0.38F * quantile + 0.2F * square(square(square(quantile)));
}

/// A tree's height over the stand's, and its crown's and trunk's diameters over the usual ones at that
/// height. Most trees below the canopy are small. In the canopy, the tallest have had the most room to
/// spread.
PlantSize relativeSize(float quantile) {
    if (quantile < kYoungShare) {
        const float young = quantile / kYoungShare;
        return {glm::mix(0.1F, 0.7F, young * (0.4F + 0.6F * young)), glm::mix(1.15F, 0.9F, young), 0.75F};
    }
    const float canopy = (quantile - kYoungShare) / (1 - kYoungShare);
    const float dominance = 0.3F * canopy + 0.5F * square(square(square(canopy)));
    return {canopyHeight(canopy), 0.92F + dominance, 0.85F + dominance};
}

/// Keeps the commonest species, and makes the shares of each blend add up to 1.
void keepCommonest(std::vector<vec4>& shares) {
    constexpr size_t kMostInBlend = 6;
    constexpr float kLeastShare = 0.02F;
    for (int blend = 0; blend < gpu::kCanopyBlends && !shares.empty(); ++blend) {
        std::vector<float> sorted(shares.size());
        std::ranges::transform(shares, sorted.begin(), [&](const vec4& own) { return own[blend]; });
        std::ranges::sort(sorted, std::greater());
        const float least =
            std::max(sorted[std::min(kMostInBlend, sorted.size()) - 1], kLeastShare * sorted.front());
        float total = 0;
        size_t kept = 0;
        for (vec4& own : shares) {
            const bool stays = own[blend] > least || (own[blend] == least && ++kept <= kMostInBlend);
            total += own[blend] = stays ? own[blend] : 0;
        }
        for (vec4& own : shares) own[blend] /= total;
    }
}

}  // namespace

StandModel::StandModel(const Scene& scene, std::optional<dvec2> focus)
    : scene_(scene), chooser_(speciesChooserOf(scene)), tallestOverStand_(tallestOverStand()) {
    const std::vector<SpeciesShare>& mix = scene.file.forest.species;
    for (uint32_t species = 0; species < mix.size(); ++species) crownAreas_.push_back(crownAreasOf(species));
    if (!scene.flora) {
        canopy_ = statedCanopy();
    } else {
        canopy_ = scene.planet && focus ? canopyMixAround(scene, *focus) : scene.canopyMix;
    }
    float weights = 0;
    for (uint32_t species = 0; species < mix.size(); ++species) {
        const float weight =
            scene.flora ? glm::dot(canopy_.shares[species], vec4(1)) : static_cast<float>(mix[species].share);
        const Choice choice{species, canopy_.statures[species] /
                                         static_cast<float>(scene.flora ? scene.file.forest.heightScale : 1)};
        meanCrownMetres_ +=
            weight * sizeAt(choice, {.shelter = 0.6F, .vigour = 1}, 0.62F).crownDiameterMetres;
        weights += weight;
    }
    if (weights > 0) meanCrownMetres_ /= weights;
    keepCommonest(canopy_.shares);
}

std::shared_ptr<const Grid<float>> StandModel::crownAreasOf(uint32_t species) const {
    static Cache<uint64_t, Grid<float>> cache("crown_areas");
    return cache.get(hashValues(scene_.species[species].contentHash, scene_.file.forest.heightScale), [&] {
        Grid<float> areas(kAreaSteps + 2, 0.0F);
        for (int y = 0; y <= kAreaSteps.y; ++y) {
            for (int x = 0; x <= kAreaSteps.x; ++x) {
                const vec2 unit = vec2(std::max(x, 1), y) / vec2(kAreaSteps);
                for (int step = 0; step < kQuantiles; ++step) {
                    const float quantile = (static_cast<float>(step) + 0.5F) / kQuantiles;
                    const PlantSize size =
                        sizeAt({species}, {.shelter = unit.y, .vigour = unit.x * kMaxVigour}, quantile);
                    areas.at(x, y) += verdure::crownSquareMetres(size) / kQuantiles;
                }
            }
        }
        return areas;
    });
}

CanopyMix StandModel::statedCanopy() const {
    const size_t count = crownAreas_.size();
    CanopyMix mix{std::vector(count, vec4(0)), std::vector(count, 1.0F), meanStandHeightMetres(scene_)};
    for (int blend = 0; blend < gpu::kCanopyBlends; ++blend) {
        const Stand stand{.blend = (static_cast<float>(blend) + 0.5F) / gpu::kCanopyBlends};
        for (const auto& [choice, share] : chooser_->choicesIn(stand))
            mix.shares[choice.species][blend] = share;
    }
    return mix;
}

float StandModel::tallestOverStand() const {
    const float usualMetres = meanStandHeightMetres(scene_);
    float tallest = 1;
    const size_t communities = scene_.flora ? scene_.flora->communities().size() : 1;
    for (uint32_t index = 0; usualMetres > 0 && index < communities; ++index) {
        for (const auto& [choice, share] :
             chooser_->choicesIn({.usualMetres = usualMetres, .community = index})) {
            const float metres = static_cast<float>(scene_.file.forest.heightScale) * choice.stature *
                                 scene_.species[choice.species].standHeightMetres;
            tallest = std::max(tallest, metres / usualMetres);
        }
    }
    return tallest;
}

float StandModel::quantileBelow(float shareOfStand) const {
    constexpr float kStep = 0.01F;
    float quantile = 0;
    while (quantile < 1 && tallestOverStand_ * relativeSize(quantile + kStep).heightMetres < shareOfStand)
        quantile += kStep;
    return quantile;
}

float StandModel::largestMetres() const {
    Chances choices = scene_.flora ? Chances() : chooser_->choicesIn({});
    const float measuredMetres = scene_.canopy ? scene_.canopy->summary().high / kMaxVigour : 0;
    for (uint32_t index = 0; scene_.flora && index < scene_.flora->communities().size(); ++index) {
        const auto ownMetres = static_cast<float>(scene_.file.forest.heightScale *
                                                  scene_.flora->communities()[index].heightMetres);
        std::ranges::copy(chooser_->choicesIn({.vigour = kMaxVigour,
                                               .usualMetres = std::max(ownMetres, measuredMetres),
                                               .community = index}),
                          std::back_inserter(choices));
    }
    float largest = 0;
    for (const auto& [choice, share] : choices) {
        const PlantSize size = sizeAt(choice, {.vigour = kMaxVigour}, 1);
        largest = std::max({largest, size.heightMetres, size.crownDiameterMetres});
    }
    return largest;
}

float StandModel::openness(float shelter) {
    return 1 - glm::smoothstep(0.05F, 0.6F, shelter);
}

float StandModel::crownAreaIndex(float cover) {
    return -std::log(1 - cover) / glm::mix(kSpacingGain.x, kSpacingGain.y, cover);
}

float StandModel::crownSquareMetres(Choice choice, float vigour, float shelter) const {
    // The table has one more row and column, so that its last ones can be read without clamping each corner.
    // A crown's width goes as its height to the power of three quarters.
    return choice.stature * std::sqrt(choice.stature) *
           crownAreas_[choice.species]->bilinearInside(
               glm::clamp(vec2(vigour / kMaxVigour, shelter), 0.0F, 1.0F) * vec2(kAreaSteps));
}

PlantSize StandModel::sizeAt(Choice choice, const Stand& stand, float quantile) const {
    const Species& kind = scene_.species[choice.species];
    const float standHeight = kind.standHeightMetres * static_cast<float>(scene_.file.forest.heightScale) *
                              stand.vigour * choice.stature;
    const PlantSize relative = relativeSize(quantile);
    const float height = standHeight * relative.heightMetres;
    const float open = openness(stand.shelter);
    const PlantSize usual = typicalSize(kind, height, open);
    // Only neighbours make one crown win room from another. Those of a young stand have not yet been
    // squeezed.
    const float youth = 1 - glm::smoothstep(0.35F, 0.85F, stand.vigour);
    const float spread = glm::mix(relative.crownDiameterMetres * (1 + 0.3F * youth), 1.0F, open);
    return {height, spread * usual.crownDiameterMetres, relative.dbhCentimetres * usual.dbhCentimetres};
}

PlantSize StandModel::canopySizeAt(size_t species, float meanMetres, float shelter, float quantile) const {
    return typicalSize(scene_.species[species], meanMetres * canopyHeight(quantile) / kMeanCanopyHeight,
                       openness(shelter));
}

}  // namespace verdure
