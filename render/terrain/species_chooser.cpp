#include "render/terrain/species_chooser.hpp"

#include <numeric>

#include "render/scene/land/flora.hpp"
#include "render/scene/land/land_cover.hpp"

namespace verdure {
namespace {

Chances noChances(const Forest& forest) {
    Chances chances;
    for (uint32_t species = 0; species < forest.species.size(); ++species)
        chances.emplace_back(Choice{species}, 0);
    return chances;
}

double addShare(double sum, const SpeciesShare& entry) {
    return sum + entry.share;
}

/// The blend picks a place in the file's list, so that species grow in patches.
class ListChooser final : public SpeciesChooser {
public:
    explicit ListChooser(const Forest& forest) : forest_(forest) {
        const double total = std::accumulate(forest.species.begin(), forest.species.end(), 0.0, addShare);
        for (double running = 0; const SpeciesShare& entry : forest.species)
            cumulativeShares_.push_back(static_cast<float>((running += entry.share) / total));
    }

    Choice choose(const Stand& stand, float chance, float jitter) const override {
        // Folding at the ends keeps a uniform blend uniform, and so the shares true.
        const float nearby = 1 - std::abs(1 - std::abs(stand.blend + 0.5F * (jitter - 0.5F)));
        const float pick =
            std::array{nearby, jitter}[chance < kStrayShare ? 1 : 0];  // A branch would be mispredicted.
        return {static_cast<uint32_t>(std::count_if(cumulativeShares_.begin(), cumulativeShares_.end() - 1,
                                                    [pick](float share) { return share <= pick; }))};
    }

    Chances choicesIn(const Stand& stand) const override {
        constexpr int kSteps = 64;
        Chances chances = noChances(forest_);
        for (int step = 0; step < kSteps && !chances.empty(); ++step) {
            const float jitter = (static_cast<float>(step) + 0.5F) / kSteps;
            chances[choose(stand, 0, jitter).species].second += kStrayShare / kSteps;
            chances[choose(stand, 1, jitter).species].second += (1 - kStrayShare) / kSteps;
        }
        return chances;
    }

private:
    /// The share of trees whose species ignores the patch that they stand in.
    static constexpr float kStrayShare = 0.18F;

    const Forest& forest_;
    std::vector<float> cumulativeShares_;
};

/// Each class of land cover has a mix of the file's species, at a blend of its own.
class ClassChooser final : public SpeciesChooser {
public:
    explicit ClassChooser(const Scene& scene)
        : forest_(scene.file.forest), mixes_(scene.landCover->trees.mixes) {}

    Choice choose(const Stand& stand, float chance, float jitter) const override {
        const auto [lower, upper, upperShare] = mixesAround(stand.blend);
        const TreeMix& mix = chance < upperShare ? upper : lower;
        double left = jitter * totalShare(mix);
        for (const size_t species : mix.species) {
            left -= forest_.species[species].share;
            if (left < 0) return {static_cast<uint32_t>(species)};
        }
        return {static_cast<uint32_t>(mix.species.back())};
    }

    Chances choicesIn(const Stand& stand) const override {
        Chances chances = noChances(forest_);
        if (chances.empty()) return chances;
        const auto add = [&](const TreeMix& mix, float weight) {
            for (const size_t species : mix.species)
                chances[species].second +=
                    weight * static_cast<float>(forest_.species[species].share / totalShare(mix));
        };
        const auto [lower, upper, upperShare] = mixesAround(stand.blend);
        add(lower, 1 - upperShare);
        add(upper, upperShare);
        return chances;
    }

private:
    /// The two mixes on either side of a blend, and the share of trees that come from the upper.
    struct Between {
        const TreeMix& lower;
        const TreeMix& upper;
        float upperShare;
    };

    Between mixesAround(float blend) const {
        const auto upper =
            std::ranges::lower_bound(mixes_.begin(), mixes_.end() - 1, blend, {}, &TreeMix::blend);
        if (upper == mixes_.begin()) return {*upper, *upper, 1};
        const TreeMix& lower = *(upper - 1);
        return {lower, *upper, shareOfUpperMix(blend, lower.blend, upper->blend)};
    }

    double totalShare(const TreeMix& mix) const {
        double total = 0;
        for (const size_t species : mix.species) total += forest_.species[species].share;
        return total;
    }

    const Forest& forest_;
    const std::vector<TreeMix>& mixes_;
};

/// The stand's community has the species, and the blend gives the share of its conifers.
class FloraChooser final : public SpeciesChooser {
public:
    explicit FloraChooser(const Scene& scene)
        : communities_(scene.flora->communities()),
          species_(scene.species),
          heightScale_(static_cast<float>(scene.file.forest.heightScale)) {}

    Choice choose(const Stand& stand, float chance, float jitter) const override {
        const Guild& guild =
            communities_[stand.community].guilds[chance < Community::conifersAt(stand.blend) ? 1 : 0];
        return choiceOf(guild.pick(jitter), guild, stand);
    }

    Chances choicesIn(const Stand& stand) const override {
        Chances chances;
        float part = 1 - Community::conifersAt(stand.blend);
        for (const Guild& guild : communities_[stand.community].guilds) {
            for (const auto& [species, share] : guild.members)
                chances.emplace_back(choiceOf(species, guild, stand), part * share);
            part = 1 - part;
        }
        return chances;
    }

    float statureIn(const Stand& stand) const override {
        const auto& [broadleaves, conifers] = communities_[stand.community].guilds;
        return glm::mix(statureOf(broadleaves, stand), statureOf(conifers, stand),
                        Community::conifersAt(stand.blend));
    }

private:
    /// The stand's height holds the scene's scale, and a stature does not.
    float statureOf(const Guild& guild, const Stand& stand) const {
        return stand.usualMetres / (guild.usualMetres * heightScale_);
    }

    /// A tall stand lifts its emergents only until they reach their own mature height. From there on the
    /// canopy catches up with them, or a Brazil nut would stand 85 m tall over a canopy of 45 m.
    Choice choiceOf(size_t species, const Guild& guild, const Stand& stand) const {
        constexpr float kMostOverStand = 1.15F;
        const float matureMetres = heightScale_ * species_[species].standHeightMetres;
        const float most = std::max(1 / stand.vigour, kMostOverStand * stand.usualMetres / matureMetres);
        return {static_cast<uint32_t>(species), std::min(statureOf(guild, stand), most)};
    }

    const std::vector<Community>& communities_;
    const std::vector<Species>& species_;
    float heightScale_;
};

}  // namespace

std::unique_ptr<const SpeciesChooser> speciesChooserOf(const Scene& scene) {
    if (scene.flora) return std::make_unique<FloraChooser>(scene);
    if (scene.landCover) return std::make_unique<ClassChooser>(scene);
    return std::make_unique<ListChooser>(scene.file.forest);
}

std::optional<float> blendLedBy(const Scene& scene, size_t species) {
    const std::vector<SpeciesShare>& list = scene.file.forest.species;
    if (species >= list.size()) return std::nullopt;
    if (scene.landCover) {
        for (const TreeMix& mix : scene.landCover->trees.mixes) {
            if (std::ranges::count(mix.species, species) > 0) return mix.blend;
        }
        return std::nullopt;
    }
    const auto own = list.begin() + static_cast<ptrdiff_t>(species);
    return static_cast<float>(std::accumulate(list.begin(), own, own->share / 2, addShare) /
                              std::accumulate(list.begin(), list.end(), 0.0, addShare));
}

}  // namespace verdure
