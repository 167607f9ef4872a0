#include "render/scene/land/tree_mixes.hpp"

#include "render/scene/land/species_list.hpp"

namespace verdure {
namespace {

using Members = std::vector<size_t>;

/// The distance from each of the canopy's inner blends to the outer one beside it.
constexpr float kSideWidth = kBroadleafBlend - kTropicalBlend;

/// Tiles keep a blend in a byte.
float inByteSteps(float blend) {
    return std::round(blend * 255) / 255;
}

BlendRange rangeOfConiferShare(float share) {
    return {inByteSteps(glm::mix(kBroadleafBlend, kConiferBlend, share)),
            2 * std::min(share, 1 - share) * (kConiferBlend - kBroadleafBlend)};
}

/// Finds sets of species in the forest's list, and adds those that it lacks.
class MemberFinder {
public:
    explicit MemberFinder(SceneFile& file) : list_(file), stated_(list_.size()) {}

    Members named(const std::vector<std::string>& sources) {
        Members members;
        for (const std::string& source : sources) members.push_back(list_.add(source));
        return members;
    }

    Members tropical() { return {list_.add("tropical"), list_.add("palm", 0.12)}; }

    /// The stated species of a kind. If there are none, and the kind is `needed`, the usual ones.
    Members ofKind(TreeKind kind, bool needed) {
        Members members;
        for (size_t index = 0; index < stated_; ++index) {
            if (list_.kindAt(index) == kind || list_.kindAt(index) == TreeKind::Any) members.push_back(index);
        }
        if (!members.empty() || !needed) return members;
        return kind == TreeKind::Conifer ? named({"spruce", "fir", "pine"})
                                         : named({"oak", "beech", "birch"});
    }

    float coniferShare(const Members& members) const {
        dvec2 sums(0);
        for (const size_t index : members)
            sums += list_.shareAt(index) * dvec2(list_.kindAt(index) == TreeKind::Conifer ? 1 : 0, 1);
        return members.empty() ? 0.5F : static_cast<float>(sums.x / sums.y);
    }

    Members stated() const {
        Members members;
        while (members.size() < stated_) members.push_back(members.size());
        return members;
    }

private:
    SpeciesList list_;
    size_t stated_;
};

bool needsKind(const Legend& legend, const ClassCensus& census, TreeKind kind, bool noneStated) {
    for (size_t index = 0; index < legend.classes.size(); ++index) {
        const LandClass& land = legend.classes[index];
        if (census.shares[index] == 0 || land.trees == 0 || !land.species.empty()) continue;
        if (land.kind == kind || land.kind == TreeKind::Mixed || (land.kind == TreeKind::Any && noneStated))
            return true;
    }
    return false;
}

/// Spreads one side's mixes from its inner blend outwards. The first is the kind's own, and may be empty.
void addSide(const std::vector<Members>& side, float innerBlend, float outwards,
             std::vector<TreeMix>& mixes) {
    const float step = outwards * kSideWidth / static_cast<float>(std::max<size_t>(side.size(), 2) - 1);
    float blend = innerBlend;
    for (const Members& members : side) {
        if (members.empty()) continue;
        mixes.push_back({inByteSteps(blend), members});
        blend += step;
    }
}

BlendRange meanRange(const Legend& legend, const ClassCensus& census, const TreeMixes& trees,
                     BlendRange fallback) {
    vec2 sums(0);
    for (size_t index = 0; index < legend.classes.size(); ++index) {
        const float conifers =
            (trees.byClass[index].centre - kBroadleafBlend) / (kConiferBlend - kBroadleafBlend);
        sums += census.shares[index] * legend.classes[index].trees * vec2(saturate(conifers), 1);
    }
    return sums.y > 0 ? rangeOfConiferShare(sums.x / sums.y) : fallback;
}

std::vector<std::string> speciesOf(const LandClass& land) {
    return land.kind == TreeKind::EvergreenBroadleaf ? std::vector<std::string>{"tropical"} : land.species;
}

/// The inner blends are left to the regions' own trees, so only the species that classes name become mixes.
TreeMixes mixesAmongRegions(const Legend& legend, const ClassCensus& census, SceneFile& file) {
    const auto named =
        std::ranges::count_if(legend.classes, [](const LandClass& land) { return !land.species.empty(); });
    const float step = 0.7F * kSideWidth / static_cast<float>(named + 1);
    const std::array byKind{kAnyTrees, rangeOfConiferShare(0), rangeOfConiferShare(1),
                            rangeOfConiferShare(0.5F), rangeOfConiferShare(0)};
    MemberFinder list(file);
    TreeMixes trees{.unclassed = kAnyTrees};
    std::array<float, 2> placed{};
    for (size_t index = 0; index < legend.classes.size(); ++index) {
        const LandClass& land = legend.classes[index];
        BlendRange& range = trees.byClass.emplace_back(byKind.at(static_cast<size_t>(land.kind)));
        if (census.shares[index] == 0 || land.species.empty()) continue;
        const Members members = list.named(land.species);
        auto own = std::ranges::find(trees.mixes, members, &TreeMix::species);
        if (own == trees.mixes.end()) {
            const bool conifers = list.coniferShare(members) >= 0.5F;
            const float inwards = step * placed.at(conifers ? 1 : 0)++;
            const float blend = conifers ? kConiferBlend + kSideWidth - inwards : kTropicalBlend + inwards;
            own = trees.mixes.insert(own, {blend, members});
        }
        range = {own->blend};
    }
    return trees;
}

}  // namespace

TreeMixes chooseTreeMixes(const Legend& legend, const ClassCensus& census, SceneFile& file,
                          bool withTropics) {
    if (file.forest.regional) return mixesAmongRegions(legend, census, file);
    MemberFinder list(file);
    const auto sideOf = [&](TreeKind kind) {
        return std::vector<Members>{
            list.ofKind(kind, needsKind(legend, census, kind, list.stated().empty()))};
    };
    std::array sides{sideOf(TreeKind::Broadleaf), sideOf(TreeKind::Conifer)};
    std::vector<Members> named(legend.classes.size());
    const Members tropical = withTropics ? list.tropical() : Members();
    for (size_t index = 0; index < named.size(); ++index) {
        if (census.shares[index] > 0) named[index] = list.named(speciesOf(legend.classes[index]));
        if (withTropics && named[index] == Members{tropical.front()}) {
            named[index] = tropical;
            continue;
        }
        std::vector<Members>& side = sides[list.coniferShare(named[index]) >= 0.5F ? 1 : 0];
        if (!named[index].empty() && std::ranges::count(side, named[index]) == 0)
            side.push_back(named[index]);
    }

    if (withTropics) sides[0].push_back(tropical);

    TreeMixes trees;
    addSide(sides[0], kBroadleafBlend, -1, trees.mixes);
    addSide(sides[1], kConiferBlend, 1, trees.mixes);
    std::ranges::sort(trees.mixes, {}, &TreeMix::blend);
    const std::array conifersByKind{list.coniferShare(list.stated()), 0.0F, 1.0F, 0.5F, 0.0F};
    for (size_t index = 0; index < named.size(); ++index) {
        const auto own = std::ranges::find(trees.mixes, named[index], &TreeMix::species);
        const float conifers = conifersByKind[static_cast<size_t>(legend.classes[index].kind)];
        trees.byClass.push_back(own != trees.mixes.end() ? BlendRange{own->blend}
                                                         : rangeOfConiferShare(conifers));
    }
    trees.unclassed = meanRange(legend, census, trees, rangeOfConiferShare(conifersByKind[0]));
    return trees;
}

}  // namespace verdure
