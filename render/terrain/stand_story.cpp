#include "render/terrain/stand_story.hpp"

#include "render/scene/inventory.hpp"

namespace verdure {

using glm::smoothstep;

StandStory::StandStory(const Scene& scene, const StandRules& rules, const StandSite& site,
                       std::span<const Edit* const> edits)
    : scene_(scene),
      rules_(rules),
      site_(site),
      original_{rules.originalAt(site)},
      originalDepth_(original_.cohort.depthIn(original_.cohort.year())) {
    takeForCutoverIfYoung();
    for (const Edit* edit : edits) {
        if (edit->fells()) fell(*edit);
        if (edit->op == EditOp::Paint && edit->plants == EditedPlants::Trees) plant(*edit);
    }
    sumUp();
}

/// A young stand on a map has the ground of a block that was felled when its trees were set.
void StandStory::takeForCutoverIfYoung() {
    constexpr float kTallestYoungMetres = 10;
    if (!scene_.inventory || site_.stand.vigour * site_.stand.usualMetres > kTallestYoungMetres) return;
    const MappedStand* mapped = scene_.inventory->standAt(site_.point);
    if (mapped == nullptr || mapped->heightMetres == 0 || mapped->cover.value_or(0) == 0) return;
    coverBeforeFelling_ = felledCover_ = kClosedCover;
    yearsSinceFelling_ = std::max(original_.cohort.growth().ageYears() - kSeedingYears +
                                      static_cast<float>(scene_.year - scene_.dataYear),
                                  0.0F);
}

float StandStory::depthIn(float year) const {
    const Cohort& original = original_.cohort;
    float depth = depthOfCover(site_.stand.shelter) * original.depthIn(std::max(year, original.year())) /
                  originalDepth_;
    for (const Raised& raised : raised_) depth += raised.generation.cohort.depthIn(year);
    return depth;
}

void StandStory::fell(const Edit& edit) {
    const auto year = static_cast<float>(edit.year);
    const float before = depthIn(year);
    const auto thin = [&](Generation& generation) {
        generation.cohort.thin(std::max(year, generation.cohort.year()), rules_.keptBy(edit, generation));
    };
    if (edit.selects()) original_.parts = rules_.partsAt(site_);
    thin(original_);
    for (Raised& raised : raised_) thin(raised.generation);
    const float after = depthIn(year);

    // Where an earlier felling took all the trees, this one changes the ground only as far as they had
    // regrown.
    const float stillFresh = cutover().floor;
    if (const float felled = coverOfDepth(before) - coverOfDepth(after); felled > 0.1F * felledCover_) {
        coverBeforeFelling_ = std::max(coverOfDepth(before), stillFresh);
        felledCover_ = felled;
        yearsSinceFelling_ = static_cast<float>(scene_.year - edit.year);
    }
    constexpr float kMostKeptInOpening = 0.7F;
    const bool clears = edit.keep == 0 && !edit.selects();
    const float kept = before > 1e-4F ? after / before : (clears ? 0.0F : 1.0F);
    if (kept < kMostKeptInOpening) {
        opening_ = &edit;
        keptOpen_ = !edit.regrows;
        for (Raised& raised : raised_) raised.followsOpening = false;
    }
    regrowthOfLast_ = rules_.regrowthAfter(edit, kept, site_);
    if (regrowthOfLast_) raise(*regrowthOfLast_, edit);
}

/// However many edits lie on one point, only the densest few generations are followed.
void StandStory::raise(const Generation& generation, const Edit& edit) {
    constexpr size_t kMostGenerations = 8;
    if (raised_.size() == kMostGenerations) {
        raised_.erase(std::ranges::min_element(raised_, {}, [&](const Raised& raised) {
            return raised.generation.cohort.depthIn(static_cast<float>(scene_.year));
        }));
    }
    raised_.push_back({generation, &edit});
}

void StandStory::plant(const Edit& edit) {
    for (auto& [generation, cause, followsOpening] : raised_) {
        if (cause->fells())
            generation.cohort.thin(static_cast<float>(edit.year), StandRules::sparedBy(edit, *cause));
    }
    raise(rules_.plantedBy(edit, site_), edit);
    const float grownYears = rules_.yearsGrownBefore(edit);
    if (grownYears > 0)
        yearsSinceFelling_ =
            std::max(yearsSinceFelling_, grownYears + static_cast<float>(scene_.year - edit.year));
}

void StandStory::sumUp() {
    constexpr float kLeastStockingPerHectare = 200;
    const auto year = static_cast<float>(scene_.year);
    gain_ = original_.cohort.depthIn(year) / originalDepth_;
    const float originalWeight = gain_ * depthOfCover(site_.wholeCover) + 1e-6F;
    vec3 sums = originalWeight * vec3(original_.cohort.metresIn(year), site_.stand.blend, 1);
    for (const auto& [generation, edit, followsOpening] : raised_) {
        const float depth = generation.cohort.depthIn(year);
        const float metres = generation.cohort.metresIn(year);
        float blend = site_.stand.blend;
        if (!edit->fells() && !scene_.flora) {
            const size_t leader = std::ranges::max(generation.parts, {}, &StandPart::share).species;
            blend = blendLedBy(scene_, leader).value_or(blend);
        }
        addedDepth_ += depth;
        sums += depth * vec3(metres, blend, 1);
        const bool stocked = edit->fells() || generation.perHectare >= kLeastStockingPerHectare;
        if (followsOpening && stocked && depth > 0) regrowthMetres_ = std::max(regrowthMetres_, metres);
    }
    heightMetres_ = sums.x / sums.z;
    blend_ = sums.y / sums.z;
}

StandStory::Cutover StandStory::cutover() const {
    const float years = yearsSinceFelling_;
    const float opened = saturate(felledCover_ / 0.35F);
    const float unshaded = 1 - smoothstep(0.3F, 0.65F, coverFrom(site_.stand.shelter));
    const float mown = keptOpen_ ? smoothstep(8.0F, 25.0F, years) : 0;
    return {.floor = coverBeforeFelling_ * (1 - smoothstep(0.0F, 5.5F, years)),
            .slash = opened * (1 - smoothstep(1.0F, 12.0F, years)),
            .brush = opened * smoothstep(0.5F, 4.0F, years) * unshaded * (1 - mown),
            .bared = opened * (1 - smoothstep(0.5F, 6.0F, years))};
}

}  // namespace verdure
