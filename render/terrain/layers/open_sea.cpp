#include "render/terrain/layers/open_sea.hpp"

#include <utility>

#include "render/core/grid_parts.hpp"
#include "render/core/noise.hpp"
#include "render/core/statistics.hpp"
#include "render/terrain/layers/class_reach.hpp"
#include "render/terrain/layers/shore_profile.hpp"

namespace verdure {
namespace {

constexpr int kGridSide = 192;
/// Tides and datums put a sea within this of 0 m.
constexpr float kHighestSeaMetres = 5;
/// Shares of the data's edge. Only its width tells a sea from a river or a lake if its height is unknown.
constexpr float kNarrowestSea = 0.03F;
constexpr float kNarrowestSeaOfAnyHeight = 0.15F;
/// Made-up hills come down to the coast over this distance.
constexpr float kWidestCoastMetres = 800;

/// The distance beyond the data that say where water is. The outermost cells of a DEM do not, since the
/// ground there already bends towards the land beyond, and would rise out of a flat sea.
std::vector<float> metresUncharted(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                                   vec2 range) {
    if (!scene.file.waterLevelMetres) return metresOutsideClasses(scene, points, spacingMetres, range);
    const auto rimMetres =
        static_cast<float>(scene.elevation ? 2 * std::max(scene.elevation->cellMetres(), spacingMetres) : 0);
    std::vector<float> metres = metresOutsideData(scene, points, spacingMetres, range - rimMetres);
    for (float& distance : metres) distance += rimMetres;
    return metres;
}

class SeaFinder {
public:
    explicit SeaFinder(const Scene& scene)
        : scene_(scene),
          step_(scene.boundsGround.size() / (kGridSide - 1.0)),
          spacingMetres_(std::max(step_.x, step_.y)) {}

    std::optional<OpenSea> find() && {
        const GridCells charted = chart();
        const GridCells edge = edgeOf(charted);
        edgeCells_ = static_cast<float>(std::max<size_t>(edge.size(), 1));
        if (shareOfEdge(wetOf(edge)) < kNarrowestSea) return std::nullopt;
        const std::vector<GridCells> bodies = PartFinder(charted_.size()).partsOf(wetOf(charted));
        const bool anyWide = std::ranges::any_of(
            bodies, [&](const GridCells& body) { return shareOfEdge(body) >= kNarrowestSeaOfAnyHeight; });
        GridCells sea;
        for (const GridCells& body : bodies) {
            if (isSea(body, anyWide)) sea.insert(sea.end(), body.begin(), body.end());
        }
        if (sea.empty()) return std::nullopt;
        return OpenSea{levelOf(sea), scene_.boundsGround, coastOf(sea), shareOfEdge(sea)};
    }

private:
    std::vector<dvec2> pointsOf(const GridCells& cells) const {
        std::vector<dvec2> points;
        for (const ivec2 cell : cells) points.push_back(scene_.boundsGround.min + dvec2(cell) * step_);
        return points;
    }

    template <typename Test>
    static GridCells kept(const GridCells& cells, const std::vector<float>& values, Test test) {
        GridCells chosen;
        for (size_t index = 0; index < cells.size(); ++index) {
            if (test(values[index])) chosen.push_back(cells[index]);
        }
        return chosen;
    }

    /// The grid's own border is left out, since it lies on the very edge of the data.
    GridCells chart() {
        const GridCells all = cellsWhere(charted_.size(), [&](int x, int y) {
            return !isOnBorder({x, y}, charted_.size());
        });
        GridCells charted = kept(all, metresUncharted(scene_, pointsOf(all), spacingMetres_, {-1, 1}),
                                 [](float metres) { return metres < 0; });
        fillCells(charted_, charted, 1);
        return charted;
    }

    GridCells edgeOf(GridCells cells) const {
        std::erase_if(cells, [&](ivec2 cell) {
            return std::ranges::all_of(kNeighbourSteps, [&](ivec2 step) {
                return charted_.at(cell.x + step.x, cell.y + step.y) != 0;
            });
        });
        return cells;
    }

    float shareOfEdge(const GridCells& cells) const {
        return static_cast<float>(edgeOf(cells).size()) / edgeCells_;
    }

    GridCells wetOf(const GridCells& cells) const {
        return kept(cells, waterDepths(scene_, pointsOf(cells), spacingMetres_),
                    [](float depth) { return depth > 0; });
    }

    float levelOf(const GridCells& body) const {
        return quantileOf(groundHeights(scene_, pointsOf(edgeOf(body)), spacingMetres_), 0.5);
    }

    /// Some products map the sea only round each island, so it comes in parts, of which one need be wide.
    bool isSea(const GridCells& body, bool anyWide) const {
        const float share = shareOfEdge(body);
        if (share < kNarrowestSea) return false;
        if (!scene_.elevation) return anyWide;
        return (share >= kNarrowestSeaOfAnyHeight && scene_.floodedShare > 0) ||
               std::abs(levelOf(body)) <= kHighestSeaMetres;
    }

    /// The land that a DEM holds beyond the classes.
    GridCells unclassedLand(float seaMetres) const {
        if (!scene_.elevation) return {};
        GridCells cells = cellsWhere(charted_.size(), [&](int x, int y) {
            return charted_.at(x, y) == 0 && !isOnBorder({x, y}, charted_.size());
        });
        cells = kept(cells, metresOutsideData(scene_, pointsOf(cells), spacingMetres_, {-1, 1}),
                     [](float metres) { return metres < 0; });
        return kept(cells, groundHeights(scene_, pointsOf(cells), spacingMetres_),
                    [&](float metres) { return metres > seaMetres + 1; });
    }

    /// An uncharted cell is what the nearest charted one is.
    Grid<float> coastOf(const GridCells& sea) const {
        Grid<uint8_t> isLand = charted_;
        fillCells(isLand, sea, 0);
        fillCells(isLand, unclassedLand(levelOf(sea)), 1);
        Grid<float> metres = distancesTo(
            cellsWhere(isLand.size(), [&](int x, int y) { return isLand.at(x, y) != 0; }), isLand.size());
        std::ranges::transform(
            metres.values(), distancesTo(sea, isLand.size()).values(), metres.values().begin(),
            [&](float toLand, float toSea) { return (toLand - toSea) * static_cast<float>(spacingMetres_); });
        return metres;
    }

    const Scene& scene_;
    dvec2 step_;
    double spacingMetres_;
    Grid<uint8_t> charted_{ivec2(kGridSide), 0};
    float edgeCells_ = 1;
};

class OpenSeaLayer final : public LandLayer {
public:
    explicit OpenSeaLayer(OpenSea sea) : sea_(std::move(sea)) {}

    void shapeGround(const Scene& scene, const GroundInTheMaking& ground) const override {
        const std::vector<float> coast = coastAt(scene, ground.points, ground.spacingMetres);
        if (coast.empty()) return;
        const std::vector<float> outside =
            metresOutsideData(scene, ground.points, ground.spacingMetres, {0, kWidestCoastMetres});
        for (size_t index = 0; index < coast.size(); ++index) {
            if (coast[index] == Shore::kInland) continue;
            const float freedom = 1 - square(1 - saturate(-coast[index] / (1 + outside[index])));
            const float rise = ground.heights[index] - sea_.levelMetres;
            // The valleys of made-up hills must not lie under the sea beside them.
            const float lifted = glm::mix(rise, std::max(rise, 0.0F), outside[index] / kWidestCoastMetres);
            ground.heights[index] = sea_.levelMetres + freedom * lifted;
            ground.roughness[index] *= freedom;
        }
    }

    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        const std::vector<float> coast = coastAt(scene, points, spacingMetres);
        for (size_t index = 0; index < coast.size(); ++index) {
            depthsMetres[index] = std::max(depthsMetres[index], shelvingDepth(coast[index], spacingMetres));
        }
    }

    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<float> coast = coastAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < coast.size(); ++index)
            cover[index] *= glm::smoothstep(2.5F, 6.0F, -coast[index]);
    }

private:
    /// The way to the coast; kInland where the data decide, and empty if they do at every point. The coast
    /// wanders more as it leaves the data. If those end mostly in sea, the land that they cut off tapers
    /// away.
    std::vector<float> coastAt(const Scene& scene, std::span<const dvec2> points,
                               double spacingMetres) const {
        constexpr float kFarthestMetres = 30e3;
        constexpr float kDeepestBayMetres = 300;
        std::vector<float> metres = metresUncharted(scene, points, spacingMetres, {0, kFarthestMetres});
        if (std::ranges::all_of(metres, [](float outside) { return outside == 0; })) return {};
        const float taper = saturate(sea_.edgeShare - 0.5F);
        for (size_t index = 0; index < points.size(); ++index) {
            const float outside = std::exchange(metres[index], Shore::kInland);
            if (outside == 0) continue;
            const dvec2 share = glm::clamp((points[index] - sea_.box.min) / sea_.box.size(), 0.0, 1.0);
            float& coast = metres[index] =
                sea_.coastMetres.bilinear(share * (kGridSide - 1.0)) + taper * outside;
            const float bayMetres = std::min(0.15F * outside, kDeepestBayMetres);
            if (std::abs(coast) < kWidestCoastMetres + 2 * bayMetres)
                coast += bayMetres * glm::clamp(fbm(points[index], scene.file.seed, {2500, 7}, spacingMetres),
                                                -2.0F, 2.0F);
        }
        return metres;
    }

    OpenSea sea_;
};

}  // namespace

std::optional<OpenSea> findOpenSea(const Scene& scene) {
    const bool charted =
        scene.file.waterLevelMetres ? scene.firstLayer() != nullptr : scene.landCover != nullptr;
    return scene.file.openSea && charted ? SeaFinder(scene).find() : std::nullopt;
}

LayerPointer openSeaLayer(OpenSea sea) {
    return std::make_shared<OpenSeaLayer>(std::move(sea));
}

}  // namespace verdure
