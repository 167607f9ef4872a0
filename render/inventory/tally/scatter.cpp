#include "render/inventory/tally/scatter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "render/core/noise.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

/// The trunks that have their places so far, in a hashed grid whose cells hold about one each.
class Trunks {
public:
    explicit Trunks(double squareMetres) : squareMetres_(squareMetres) {}

    /// About the mean distance between them, once all that are expected have been added.
    double spacingMetres() const { return cellMetres_; }

    /// Makes the cells smaller, if that many more trunks would crowd them.
    void expect(size_t more) {
        const size_t count = trunks_.size() + more;
        if (2 * count <= 3 * expected_) return;
        expected_ = count;
        heads_.assign(std::bit_ceil(2 * count), kNone);
        cellMetres_ = std::sqrt(squareMetres_ / static_cast<double>(count));
        for (size_t index = 0; index < trunks_.size(); ++index) link(index);
    }

    void add(dvec2 at, float radiusMetres) {
        trunks_.push_back({at, radiusMetres});
        link(trunks_.size() - 1);
    }

    /// The distance to the nearest bark, up to the spacing.
    double gapMetres(dvec2 point) const {
        double gap = cellMetres_;
        for (int around = 0; around < 9; ++around) {
            const size_t head = headOf(point, ivec2(around % 3, around / 3) - 1);
            for (uint32_t index = heads_[head]; index != kNone; index = trunks_[index].next)
                gap = std::min(gap, glm::distance(point, trunks_[index].at) - trunks_[index].radiusMetres);
        }
        return gap;
    }

private:
    static constexpr uint32_t kNone = UINT32_MAX;

    struct Trunk {
        dvec2 at;
        float radiusMetres;
        uint32_t next = kNone;
    };

    size_t headOf(dvec2 point, ivec2 step) const {
        const glm::i64vec2 cell(glm::floor(point / cellMetres_));
        // Neighbours in a row have neighbouring heads, which spares the processor's cache.
        return (hashOf(0, cell.y + step.y) + static_cast<size_t>(cell.x + step.x)) & (heads_.size() - 1);
    }

    void link(size_t index) {
        trunks_[index].next =
            std::exchange(heads_[headOf(trunks_[index].at, ivec2(0))], static_cast<uint32_t>(index));
    }

    double squareMetres_;
    double cellMetres_ = 1;
    size_t expected_ = 0;
    std::vector<Trunk> trunks_;
    std::vector<uint32_t> heads_;
};

/// How strongly trees of a size seek the patches of their species. Seedlings come up in thickets, and
/// competition later evens them out. It is tuned by eye.
float patchinessOf(const TreeRun& run) {
    const float dbhCentimetres = run.dbhCentimetres > 0 ? run.dbhCentimetres : run.heightMetres;
    return glm::mix(2.0F, 0.3F, glm::smoothstep(3.0F, 25.0F, dbhCentimetres));
}

/// The best of a few candidates (Mitchell 1991). With more of them, the trees would look planted.
/// A run sweeps the polygon from south to north, which keeps its neighbours in the processor's cache.
dvec2 choosePlace(const TreeRun& run, uint32_t tree, uint32_t patchSeed, const PolygonSampler& polygon,
                  const Trunks& trunks, Random& random) {
    constexpr int kCandidates = 3;
    constexpr int kMostCandidates = 24;
    constexpr double kPatchMetres = 14;
    constexpr double kLeastGapShare = 0.15;
    dvec2 best(0);
    double bestScore = -std::numeric_limits<double>::infinity();
    for (int candidate = 0; candidate < (bestScore > 0 ? kCandidates : kMostCandidates); ++candidate) {
        const double share = (tree + double{random.unit()}) / run.count;
        const dvec2 point = polygon.draw(share, random);
        const double room =
            (trunks.gapMetres(point) - run.dbhCentimetres / 200) / trunks.spacingMetres() - kLeastGapShare;
        const double liking =
            std::max(1.0 + patchinessOf(run) * perlin(point / kPatchMetres, patchSeed), 0.05);
        const double score = room > 0 ? room * liking : room;
        if (score > bestScore) std::tie(bestScore, best) = std::pair(score, point);
    }
    return best;
}

}  // namespace

void scatterTrees(std::vector<TreeRun> runs, const PolygonSampler& polygon, const TextPool& texts,
                  uint32_t seed, std::span<dvec2> places) {
    std::ranges::stable_sort(runs, std::greater(), [](const TreeRun& run) {
        return std::pair(run.dbhCentimetres, run.heightMetres);
    });
    Trunks trunks(polygon.squareMetres());
    uint32_t placed = 0;
    for (const TreeRun& run : runs) {
        const auto patchSeed = static_cast<uint32_t>(hashBytes(valueKeyOf(texts[run.name])));
        const std::span<dvec2> own = places.subspan(run.firstTree, run.count);
        trunks.expect(run.count);
        for (uint32_t tree = 0; tree < run.count; ++tree) {
            Random random(hashOf(seed, placed++));
            own[tree] = choosePlace(run, tree, patchSeed, polygon, trunks, random);
            trunks.add(own[tree], run.dbhCentimetres / 200);
            // The last numbers die first, and they must not all be in the north.
            std::swap(own[tree], own[random.bits() % (tree + 1)]);
        }
    }
}

}  // namespace verdure
