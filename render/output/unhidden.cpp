#include "render/output/unhidden.hpp"

#include "render/bake/surfels.hpp"
#include "render/frame/ambience.hpp"

namespace verdure {
namespace {

struct WeightedView {
    int row;
    int column;
    double weight;
};

/// The baked views on either side of a direction of the model's space, in the row that is nearest to it. None
/// is baked from below, but a silhouette has the same shape from the opposite side.
std::array<WeightedView, 2> viewsAround(dvec3 toViewer) {
    constexpr double kSteeplyBelow = -0.6;
    if (toViewer.z < kSteeplyBelow) toViewer = -toViewer;
    const double elevation = glm::degrees(std::asin(std::min(toViewer.z, 1.0)));
    const auto degreesOff = [&](int row) {
        return std::abs(gpu::rowElevationDegrees(static_cast<float>(row)) - elevation);
    };
    int row = 0;
    while (row + 1 < gpu::kViewRows && degreesOff(row + 1) < degreesOff(row)) ++row;
    const int count = gpu::viewsInRow(row);
    const double turns = std::atan2(toViewer.y, toViewer.x) / (2 * kPi) - gpu::viewAzimuthTurns(row, 0);
    const double column = count * glm::fract(turns);
    const auto before = static_cast<int>(column);
    return {{{row, before % count, 1 - (column - before)}, {row, (before + 1) % count, column - before}}};
}

/// As prepare_plants.comp poses a plant, in still air.
dmat3 groundFromModelOf(const Plant& plant, const gpu::ModelRecord& model) {
    const bool fillsCircle = plant.id.layer == PlantLayer::Forest && !plant.fallen;
    const double across =
        plant.size.crownDiameterMetres / (fillsCircle ? model.filledCrownMetres : model.crownMetres);
    const dvec2 turn(std::cos(plant.yawRadians), std::sin(plant.yawRadians));
    const double slope = plant.fallen ? -glm::dot(turn, dvec2(plant.groundNormal)) / plant.groundNormal.z : 0;
    return {across * dvec3(turn, slope), across * dvec3(-turn.y, turn.x, 0),
            dvec3(plant.lean, 1) * double{plant.size.heightMetres / model.heightMetres}};
}

/// The coarsest level whose texels are no more than a couple of pixels wide.
int levelFor(double texelPixels) {
    return static_cast<int>(std::clamp(std::log2(2 / texelPixels), 0.0, gpu::kAtlasMips - 1.0));
}

/// A patch that faces the eye looks larger towards the edge of a flat picture.
double pixelsPerSquareMetre(const Camera& camera, const dvec3& world, double depthMetres) {
    if (camera.orthographic) return square(camera.pixelScale);
    return square(camera.pixelScale / depthMetres) * glm::distance(world, camera.eye) / depthMetres;
}

}  // namespace

Unhidden unhiddenOf(const Shot& shot, size_t index, const Plant& plant) {
    const View& view = shot.view;
    const Labels& labels = shot.frame.labels;
    const SeenPlant& seen = labels.plants[index];
    const Species& species = shot.scene.species[plant.species];
    const Camera& camera = view.camera;
    const bool leafless = species.deciduous && gpu::hasShed(plant.traits, seasonOfPlants(view).leafless);
    // A bare model is fitted by its leafy one.
    const gpu::ModelRecord model = modelSummaryOf({species, plant.variant, false})->shape.model;
    const dmat3 worldFromModel = view.surface->frameAt(plant.ground) * groundFromModelOf(plant, model);
    const dvec3 foot = view.surface->worldOf(plant.ground, plant.elevationMetres);

    const dvec2 middle = seen.box.centre() + 0.5;
    const dvec3 toViewer = glm::inverse(worldFromModel) *
                           glm::normalize(camera.unproject(middle, 0) - camera.unproject(middle, 1));
    // A linear map M changes an area that is seen along the unit vector d by det(M) |inverse(M) d|.
    const double stretch = glm::determinant(worldFromModel) * glm::length(toViewer);
    const double pixelsPerMetre =
        camera.pixelScale / (camera.orthographic ? 1 : glm::distance(foot, camera.eye));
    const int level = levelFor(std::sqrt(stretch) * pixelsPerMetre / model.texelsPerMetre);

    Box2 box = seen.box;
    double shownPixels = 0;
    double hiddenPixels = 0;
    const Box2 picture{dvec2(0), dvec2(camera.sizePixels - 1)};
    for (const auto& [row, column, weight] : viewsAround(glm::normalize(toViewer))) {
        const auto surfels = surfelsOf({species, plant.variant, leafless}, row, column, level);
        for (const Surfel& surfel : surfels->all) {
            const dvec3 world = foot + worldFromModel * dvec3(surfel.position);
            const dvec3 at = camera.project(world);
            if (at.z < gpu::kNearMetres || !picture.contains(glm::floor(dvec2(at)))) continue;
            const ivec2 pixel(at);
            const bool isHidden = labels.instances.at(pixel.x, pixel.y) != index + 1 &&
                                  labels.depthsMetres.at(pixel.x, pixel.y) < at.z;
            (isHidden ? hiddenPixels : shownPixels) +=
                weight * stretch * surfel.squareMetres * pixelsPerSquareMetre(camera, world, at.z);
            if (isHidden) box.add(pixel);
        }
    }
    // The patches may all miss the few pixels that show through a gap.
    if (shownPixels == 0) shownPixels = seen.pixels;
    return {shownPixels / (shownPixels + hiddenPixels), box};
}

}  // namespace verdure
