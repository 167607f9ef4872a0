#include "render/scene/land/flora.hpp"

#include <algorithm>
#include <cmath>

#include "render/scene/land/species_list.hpp"

namespace verdure {
namespace {

/// Trees in gardens and on banks are younger, on the whole, than those of a mature stand.
constexpr float kGardenStature = 0.7F;
constexpr float kBankStature = 0.85F;

/// Either guild may be empty.
Community communityOf(const TreeShares& trees, SpeciesList& list) {
    Community community;
    std::array<float, 2> totals{};
    float summedMetres = 0;
    for (const auto& [source, share] : trees) {
        const size_t index = list.add(source);
        const size_t guild = list.kindAt(index) == TreeKind::Conifer ? 1 : 0;
        community.guilds.at(guild).members.push_back({index, share});
        totals.at(guild) += share;
        summedMetres += share * list.speciesAt(index).standHeightMetres;
        if (guild == 0 && !list.speciesAt(index).deciduous) community.evergreenShare += share;
    }
    community.heightMetres = summedMetres / (totals[0] + totals[1]);
    community.coniferShare = totals[1] / (totals[0] + totals[1]);
    community.evergreenShare /= std::max(totals[0], 1e-6F);
    for (size_t guild = 0; guild < 2; ++guild) {
        community.guilds.at(guild).usualMetres = community.heightMetres;
        for (Guild::Member& member : community.guilds.at(guild).members) member.share /= totals.at(guild);
    }
    return community;
}

/// Borrowed trees stand alone, so they are scaled by their own height.
Guild borrowed(Guild guild, const SpeciesList& list) {
    guild.usualMetres = 0;
    for (const Guild::Member& member : guild.members)
        guild.usualMetres += member.share * list.speciesAt(member.species).standHeightMetres;
    return guild;
}

/// Gives each of a region's communities both guilds, from the nearest in the list that has them.
void fillGuilds(std::span<Community> communities, SpeciesList& list) {
    const std::vector<Community> own(communities.begin(), communities.end());
    for (size_t guild = 0; guild < 2; ++guild) {
        for (int index = 0; index < std::ssize(own); ++index) {
            if (!own[index].guilds.at(guild).members.empty()) continue;
            const auto distanceOf = [&](const Community& other) {
                // A belt lends before the banks and the gardens, which are the first two.
                const auto place = &other - own.data();
                return other.guilds.at(guild).members.empty()
                           ? 1000
                           : std::abs(place - index) + (place < 2 ? 100 : 0);
            };
            Guild lent = std::ranges::min_element(own, {}, distanceOf)->guilds.at(guild);
            if (lent.members.empty()) lent.members = {{list.add(guild == 1 ? "pine" : "birch"), 1}};
            communities[index].guilds.at(guild) = borrowed(std::move(lent), list);
        }
    }
}

/// A legend's own species stand whatever the blend.
Community namedCommunityOf(const TreeMix& mix, SpeciesList& list) {
    Guild all;
    for (const size_t species : mix.species)
        all.members.push_back({species, 1 / static_cast<float>(mix.species.size())});
    all = borrowed(std::move(all), list);
    return {.guilds = {all, all}, .heightMetres = all.usualMetres};
}

}  // namespace

Flora::Flora(std::span<const Region* const> regions, const std::vector<TreeMix>& named, SceneFile& file) {
    SpeciesList list(file);
    for (const Region* region : regions) {
        const size_t first = firsts_[region] = static_cast<uint32_t>(communities_.size());
        communities_.emplace_back(communityOf(region->byWater, list)).heightMetres *= kBankStature;
        communities_.emplace_back(communityOf(region->gardens, list)).heightMetres *= kGardenStature;
        for (const Belt& belt : region->belts) {
            Community& community = communities_.emplace_back(communityOf(belt.trees, list));
            community.heightMetres = belt.heightMetres;
            community.cover = belt.cover;
        }
        fillGuilds(std::span(communities_).subspan(first), list);
    }
    for (const TreeMix& mix : named) {
        named_.emplace_back(mix.blend, communities_.size());
        communities_.push_back(namedCommunityOf(mix, list));
    }
}

std::optional<uint32_t> Flora::namedAt(float blend) const {
    float nearest = std::abs(blend - std::clamp(blend, kBroadleafBlend, kConiferBlend));
    std::optional<uint32_t> found;
    for (const auto& [own, community] : named_) {
        if (std::abs(own - blend) >= nearest) continue;
        nearest = std::abs(own - blend);
        found = community;
    }
    return found;
}

}  // namespace verdure
