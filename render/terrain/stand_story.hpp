#pragma once

#include "render/terrain/stand_rules.hpp"

namespace verdure {

/// The stand at one point, from the year of the data through a list of edits to the scene's year.
class StandStory {
public:
    /// The `edits` are those that hold the point, in their order.
    StandStory(const Scene& scene, const StandRules& rules, const StandSite& site,
               std::span<const Edit* const> edits);

    /// The cover now, from that of the original trees in the year of the data.
    float coverFrom(float original) const {
        return gain_ == 1 && addedDepth_ == 0 ? original
                                              : coverOfDepth(gain_ * depthOfCover(original) + addedDepth_);
    }
    /// Returns the height of the crowns that show from above.
    float heightMetres() const { return heightMetres_; }
    float blend() const { return blend_; }
    /// The last felling that took a good part of the crowns, or that cleared the land whatever stood there.
    /// It is null if there is none.
    const Edit* opening() const { return opening_; }
    /// The height of what has grown up since then. It is 0 if little has.
    float regrowthMetres() const { return regrowthMetres_; }

    /// What a felling leaves on the ground. Each figure runs from 0 to 1.
    struct Cutover {
        float floor = 0;  ///< The shelter that the ground's plants and litter still reflect.
        float slash = 0;
        float brush = 0;
        float bared = 0;  ///< How far the machines have flattened the grass.
    };
    Cutover cutover() const;

    /// The seedlings that came up after the last felling, as they started.
    const std::optional<Generation>& regrowthOfLast() const { return regrowthOfLast_; }

private:
    struct Raised {
        Generation generation;
        const Edit* edit;
        bool followsOpening = true;
    };

    void takeForCutoverIfYoung();
    void fell(const Edit& edit);
    void plant(const Edit& edit);
    void raise(const Generation& generation, const Edit& edit);
    float depthIn(float year) const;
    void sumUp();

    const Scene& scene_;
    const StandRules& rules_;
    const StandSite& site_;
    Generation original_;
    float originalDepth_;
    std::vector<Raised> raised_;
    std::optional<Generation> regrowthOfLast_;

    const Edit* opening_ = nullptr;
    float coverBeforeFelling_ = 0;
    float felledCover_ = 0;
    float yearsSinceFelling_ = 0;
    bool keptOpen_ = false;

    float gain_ = 1;
    float addedDepth_ = 0;
    float heightMetres_ = 0;
    float blend_ = 0;
    float regrowthMetres_ = 0;
};

}  // namespace verdure
