#include "render/terrain/openings.hpp"

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/terrain/present_stands.hpp"
#include "render/terrain/stand_story.hpp"
#include "render/terrain/way_field.hpp"

namespace verdure {
namespace {

/// The forest of the data, on a lattice that is fine enough to tell how fast an opening regrows.
struct SiteBlock {
    static constexpr double kSideMetres = 256;
    static constexpr int kCells = 16;

    std::vector<StandSite> sites;

    size_t bytes() const { return sites.size() * sizeof(StandSite); }
};

std::shared_ptr<const SiteBlock> siteBlockOf(const Scene& scene, ivec2 index) {
    static Cache<std::tuple<uint64_t, int, int>, SiteBlock> cache("site_blocks");
    return cache.get({scene.revision, index.x, index.y}, [&] {
        const dvec2 corner = dvec2(index) * SiteBlock::kSideMetres;
        const GroundLattice ground =
            sampleGround(scene, {corner, corner + SiteBlock::kSideMetres}, SiteBlock::kCells);
        const StandLattice stands = sampleStands(scene, ground);
        SiteBlock block;
        for (size_t site = 0; site < ground.points.size(); ++site)
            block.sites.push_back(standSiteAt(ground, stands, site));
        return block;
    });
}

class OpeningFinder {
public:
    OpeningFinder(const Scene& scene, const Box2& box)
        : scene_(scene), rules_(scene), edits_(editsTouching(scene, box)) {
        std::erase_if(edits_, [](const Edit* edit) {
            return edit->op == EditOp::Road || edit->op == EditOp::Plant ||
                   edit->plants == EditedPlants::Shrubs;
        });
    }

    uint32_t at(dvec2 point) {
        holding_.clear();
        const Edit* bared = nullptr;
        for (const Edit* edit : edits_) {
            if (!edit->area.contains(point)) continue;
            holding_.push_back(edit);
            if (edit->plants == EditedPlants::Grass) bared = edit->op == EditOp::Clear ? edit : nullptr;
        }
        const Edit* felling = std::ranges::any_of(holding_, &Edit::fells) ? openFellingAt(point) : nullptr;
        if (felling != nullptr) return felling->number;
        return bared != nullptr ? bared->number : 0;
    }

private:
    /// It is null if no felling has opened the point, or if it has greened up since.
    const Edit* openFellingAt(dvec2 point) {
        constexpr float kLongestYears = 40;
        const StandSite& site = siteNear(point);
        const StandStory story(scene_, rules_, site, holding_);
        const Edit* felling = story.opening();
        if (felling == nullptr || story.regrowthMetres() >= kGreenedUpMetres) return nullptr;
        if (!felling->regrows) return felling;
        // Where nothing regrows, the scars heal in about the time that seedlings would have taken.
        const GrowthPath growth = rules_.originalAt(site).growth();
        const float healing = kSeedingYears + growth.ageYears() + growth.yearsUntil(kGreenedUpMetres);
        const float years = story.regrowthMetres() > 0 ? kLongestYears : std::min(healing, kLongestYears);
        return static_cast<float>(scene_.year - felling->year) < years ? felling : nullptr;
    }

    const StandSite& siteNear(dvec2 point) {
        const dvec2 inBlocks = point / SiteBlock::kSideMetres;
        const ivec2 index(glm::floor(inBlocks));
        if (!block_ || index != blockIndex_) block_ = siteBlockOf(scene_, blockIndex_ = index);
        const ivec2 node(glm::round(glm::fract(inBlocks) * double{SiteBlock::kCells}));
        return block_->sites[node.y * (SiteBlock::kCells + 1) + node.x];
    }

    const Scene& scene_;
    StandRules rules_;
    std::vector<const Edit*> edits_;
    std::vector<const Edit*> holding_;
    std::shared_ptr<const SiteBlock> block_;
    ivec2 blockIndex_{0};
};

}  // namespace

std::vector<uint32_t> openingsAt(const Scene& scene, std::span<const dvec2> points) {
    std::vector<uint32_t> numbers(points.size());
    if (points.empty()) return numbers;
    OpeningFinder finder(scene, boundsOf(points));
    std::ranges::transform(points, numbers.begin(), [&](dvec2 point) { return finder.at(point); });
    if (!scene.ways[1]) return numbers;
    for (const NearWay& near : waysNear(scene, points, 0)) {
        if (near.way->editNumber > 0 && near.edgeMetres() < near.clearedMetres())
            numbers[near.site] = near.way->editNumber;
    }
    return numbers;
}

}  // namespace verdure
