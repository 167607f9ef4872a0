#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/core/segment.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

/// Fewer trees than this are a garden or a row, and say nothing of the land round them.
constexpr size_t kFewestTrees = 30;

/// The land that was surveyed, less any raster of the canopy. Between mapped stands the gaps are real.
Box2 surveyedBox(const Inventory& inventory) {
    Box2 box = inventory.standAreas.bounds();
    for (const ListedTree& tree : inventory.trees.all()) box.add(tree.at);
    return box;
}

float coverOfTrees(const Scene& scene) {
    const Inventory& inventory = *scene.inventory;
    double crownsSquareMetres = 0;
    for (const ListedTree& tree : inventory.trees.all())
        crownsSquareMetres += CrownSums::of(tree, 0).squareMetres();
    const dvec2 size = surveyedBox(inventory).size();
    const double surveyedShare = scene.canopy ? 1 - scene.canopy->summary().voidShare : 1;
    return coverOfCrowns(crownsSquareMetres / std::max(surveyedShare * size.x * size.y, 1.0));
}

float coverOfStands(const Inventory& inventory) {
    float sum = 0;
    for (const MappedStand& stand : inventory.stands) sum += stand.cover.value_or(kClosedCover);
    return sum / static_cast<float>(inventory.stands.size());
}

/// These two are negative inside.
double metresOutside(const Box2& box, dvec2 point) {
    const dvec2 beyond = glm::max(box.min - point, point - box.max);
    return std::max(beyond.x, beyond.y);
}

double metresOutside(const PolygonIndex& areas, dvec2 point) {
    double nearest = std::numeric_limits<double>::max();
    for (const Polygon& polygon : areas.polygons()) {
        for (dvec2 from = polygon.front().back(); const dvec2 to : polygon.front())
            nearest = std::min(nearest, distanceToSegment(point, std::exchange(from, to), to));
    }
    return areas.find(point) ? -nearest : nearest;
}

/// The woods start as the data's are, and get clearings only some way off. The inventory's own layer takes
/// them off the land that a list or a canopy covers.
class SurroundingsLayer final : public LandLayer {
public:
    explicit SurroundingsLayer(const Scene& scene)
        : mapped_(scene.inventory->standAreas.bounds()),
          surveyed_(surveyedBox(*scene.inventory)),
          cover_(std::min(
              scene.inventory->stands.empty() ? coverOfTrees(scene) : coverOfStands(*scene.inventory),
              0.9F)) {}

    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const auto treeLineMetres = static_cast<float>(scene.file.forest.treeLineMetres.value_or(1e5));
        const std::vector<float> noise =
            fbmOf(sites.points, hashOf(scene.file.seed, 0x5044), {600, 6, 0.62F}, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index) {
            const dvec2 point = sites.points[index];
            if (mapped_.contains(point)) continue;
            const float harshness =
                glm::smoothstep(-100.0F, 60.0F, sites.heights[index] + 30 * noise[index] - treeLineMetres);
            const float cliff = cliffShareAt(glm::length(sites.gradients[index]));
            const float clearing = glm::smoothstep(0.9F, 1.3F, freedomAt(point) * noise[index]);
            cover[index] = cover_ * (1 - harshness) * (1 - cliff) * (1 - clearing);
        }
    }

    /// Stands near the plot are of its age.
    void shapeStands(const Scene& /*scene*/, const GroundLattice& ground,
                     StandLattice& stands) const override {
        for (size_t index = 0; index < ground.points.size(); ++index) {
            float& vigour = stands.vigour.values()[index];
            if (!mapped_.contains(ground.points[index]))
                vigour = glm::mix(1.0F, vigour, 0.3F + 0.7F * freedomAt(ground.points[index]));
        }
    }

    /// The data's edge is where these woods begin. A canopy's raster has that edge already.
    void finishTile(const Scene& scene, const TileInTheMaking& draft) const override {
        if (scene.canopy || (mapped_.empty() && scene.inventory->listedAreas.polygons().empty())) return;
        for (size_t index = 0; index < draft.ground.points.size(); ++index) {
            const dvec2 point = draft.ground.points[index];
            const double outside = mapped_.empty() ? metresOutside(scene.inventory->listedAreas, point)
                                                   : metresOutside(mapped_, point);
            draft.metresOutside[index] = std::max(draft.metresOutside[index], static_cast<float>(outside));
        }
    }

private:
    float freedomAt(dvec2 point) const {
        return static_cast<float>(glm::smoothstep(40.0, 400.0, surveyed_.distanceTo(point)));
    }

    Box2 mapped_;
    Box2 surveyed_;
    float cover_;
};

}  // namespace

LayerPointer surroundingsLayer(const Scene& scene) {
    const Inventory* inventory = scene.inventory.get();
    if (inventory == nullptr || !inventory->alone || !scene.file.scenery) return nullptr;
    if (inventory->stands.empty() && inventory->trees.all().size() < kFewestTrees) return nullptr;
    return std::make_shared<SurroundingsLayer>(scene);
}

}  // namespace verdure
