// The trees of a scene that names none of its own, and so grows those of its regions.
#pragma once

#include <array>
#include <map>

#include "render/regions/region.hpp"
#include "render/scene/land/tree_mixes.hpp"

namespace verdure {

/// The share of trees that come from the upper of two mixes, at a blend between theirs. The ends are flat, so
/// that rounding puts no stray tree into a pure stand.
inline float shareOfUpperMix(float blend, float lower, float upper) {
    return saturate(1.06F * (blend - lower) / (upper - lower) - 0.03F);
}

/// The broadleaves of a community, or its conifers.
struct Guild {
    struct Member {
        size_t species;  ///< Into the forest's list.
        float share;     ///< Of the guild.
    };

    std::vector<Member> members;
    /// The stand height of its species at their usual sizes. They are all scaled alike to give another.
    float usualMetres = 0;

    /// From a number that is uniform in [0, 1).
    size_t pick(float chance) const {
        // Leaving the loop early would be mispredicted for most trees.
        size_t index = 0;
        for (const Member& member : members) index += (chance -= member.share) >= 0 ? 1 : 0;
        return members[std::min(index, members.size() - 1)].species;
    }
};

/// Trees that grow together: one belt of a region, its stream banks or its gardens.
struct Community {
    /// Broadleaves, then conifers. Land cover may ask for either, so one that it lacks is borrowed.
    std::array<Guild, 2> guilds;
    float coniferShare = 0;
    float evergreenShare = 0;  ///< Of its broadleaves.
    float heightMetres = 0;
    float cover = 0;  ///< That of its belt.

    /// The share of a stand's trees that come from the conifers.
    static float conifersAt(float blend) { return shareOfUpperMix(blend, kBroadleafBlend, kConiferBlend); }
};

/// It is safe across threads.
class Flora {
public:
    /// Adds to the forest's list the species of all these regions. `named` are the mixes that a legend names.
    Flora(std::span<const Region* const> regions, const std::vector<TreeMix>& named, SceneFile& file);

    const std::vector<Community>& communities() const { return communities_; }

    /// These give indices into `communities`.
    uint32_t beltOf(const Region& region, float altitudeMetres) const {
        return firsts_.at(&region) + 2 + static_cast<uint32_t>(region.beltAt(altitudeMetres));
    }
    uint32_t byWaterOf(const Region& region) const { return firsts_.at(&region); }
    uint32_t gardensOf(const Region& region) const { return firsts_.at(&region) + 1; }
    /// That of the legend's mix which has this blend, if it names its species.
    std::optional<uint32_t> namedAt(float blend) const;

private:
    std::vector<Community> communities_;
    std::map<const Region*, uint32_t> firsts_;
    std::vector<std::pair<float, uint32_t>> named_;
};

}  // namespace verdure
