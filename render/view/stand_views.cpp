#include "render/view/stand_views.hpp"

#include "render/scene/coordinates.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

constexpr double kPitchDegrees = -19;
constexpr double kFarthestMetres = 900;
constexpr double kPictureAspect = 16.0 / 9;

double boxSquareMetres(const Area& area) {
    return area.bounds().size().x * area.bounds().size().y;
}

/// Of plots that lie far apart, the largest.
Box2 subjectOf(const Inventory& inventory) {
    const bool single = !inventory.trees.all().empty();
    const PolygonIndex& plots =
        single || inventory.stands.empty() ? inventory.listedAreas : inventory.standAreas;
    // One survey's trees may stand on only a part of the land that the others cover.
    const Box2 whole =
        single && inventory.speciesOfSurveys.empty() ? inventory.trees.bounds() : plots.bounds();
    if (plots.areas().empty() || glm::length(whole.size()) < kFarthestMetres) return whole;
    return std::ranges::max_element(plots.areas(), {}, boxSquareMetres)->bounds();
}

/// Of the two headings with the sun at the side and a little behind, the one that looks more uphill.
double headingFor(const Scene& scene, dvec2 centre, double distanceMetres) {
    const double sun = unaimedViewAt(scene, scene.file.defaults, centre).sun.azimuthDegrees;
    const auto groundAtEye = [&](double heading) {
        return groundHeight(scene, centre - distanceMetres * alongBearing({0, 1}, heading));
    };
    const double heading = sun + (groundAtEye(sun + 110) < groundAtEye(sun + 250) ? 110 : 250);
    return glm::mod(10 * std::round(heading / 10), 360.0);
}

}  // namespace

std::map<std::string, Request> standViews(const Scene& scene) {
    const Box2 box = subjectOf(*scene.inventory).clippedTo(scene.boundsGround);
    if (box.empty()) return {};
    const double stepsPerUnit = scene.crs.inDegrees() ? 1e6 : 10;
    const Position centre{glm::round((*scene.crsFromGround)(box.centre()) * stepsPerUnit) / stepsPerUnit +
                          0.0};
    const double tallest = scene.inventory->largestMetres;
    const double distance =
        std::ceil(std::min(0.78 * glm::length(box.size()) + 1.5 * tallest, kFarthestMetres));
    const dvec2 span = box.size() + 2.0 * std::max(scene.inventory->widestCrownMetres, 2.0F);
    return {{"stand",
             {.target = Position{centre.at, std::round(0.35 * tallest)},
              .headingDegrees = headingFor(scene, box.centre(), distance),
              .pitchDegrees = kPitchDegrees,
              .distanceMetres = distance}},
            {"above",
             {.target = centre,
              .pitchDegrees = -90,
              .projection = Projection::Orthographic,
              .spanMetres = std::ceil(std::max(span.x, kPictureAspect * span.y))}}};
}

}  // namespace verdure
