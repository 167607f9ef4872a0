#include "render/view/portrait.hpp"

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/request/overlay.hpp"
#include "render/request/values.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/species/plant_model.hpp"
#include "render/species/variant_choice.hpp"
#include "render/view/lens.hpp"
#include "render/view/resolve.hpp"

namespace verdure {
namespace {

constexpr double kFovDegrees = 28;  // A long lens keeps the crown's proportions.
constexpr double kFilledShare = 0.9;
/// Clockwise from the camera's heading, and up: over the left shoulder.
constexpr dvec2 kThreeQuarterSunDegrees{232, 36};

/// Plain grass, too short to hide the plant; none under the smallest.
std::vector<GrassLayer> lawnUnder(float plantMetres) {
    if (plantMetres < 1) return {};
    GrassLayer lawn = builtInGrassLayers("meadow").front();
    lawn.heightMetres = glm::clamp(plantMetres / 40, 0.07F, lawn.heightMetres);
    lawn.spacingMetres = std::max(0.55F * lawn.heightMetres, 0.12F);
    lawn.spreadMetres = 2 * lawn.spacingMetres;
    return {lawn};
}

std::vector<dvec3> verticesOf(const PlantModel& model, const PlantSize& size) {
    const double across = size.crownDiameterMetres / model.size.crownDiameterMetres;
    const dvec3 scale(across, across, size.heightMetres / model.size.heightMetres);
    std::vector<dvec3> points;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices)
            points.push_back(scale * dvec3(vertex.anchor + vertex.offset));
    }
    // Stems go on below the ground, for slopes. A low plant's go deeper than it is tall.
    for (dvec3& point : points) point.z = std::max(point.z, -0.1 * size.heightMetres);
    return points;
}

/// The furthest of the points in each of many directions: nearly their convex hull.
std::vector<dvec3> outlineOf(const std::vector<dvec3>& points) {
    constexpr int kSteps = 5;
    Box3 bounds;
    for (const dvec3& point : points) bounds.add(point);
    std::vector<dvec3> outline;
    for (int cell = 0; cell < kSteps * kSteps * kSteps; ++cell) {
        const dvec3 step(cell % kSteps, cell / kSteps % kSteps, cell / (kSteps * kSteps));
        const dvec3 direction = (step - (kSteps - 1) / 2.0) / (bounds.size() + 0.001);
        outline.push_back(*std::max_element(
            points.begin(), points.end(),
            [&](const dvec3& a, const dvec3& b) { return glm::dot(a - b, direction) < 0; }));
    }
    return outline;
}

/// How far from `target` the request's camera must stand to see every point.
double fittingDistanceMetres(const std::vector<dvec3>& points, const dvec3& target, const Request& request) {
    Camera camera = cameraWithLens(request, 1);
    aim(camera, alongBearing({0, 1}, request.headingDegrees.value_or(0)), request.pitchDegrees.value_or(0),
        request.rollDegrees.value_or(0));
    const dvec2 halfTangents = kFilledShare * dvec2(camera.sizePixels) / (2 * focalLengthPixels(request));
    double distance = 0;
    for (const dvec3& point : points) {
        const dvec3 offset = (point - target) * dmat3(camera.right, camera.up, camera.forward);
        const dvec2 depths = glm::abs(dvec2(offset)) / halfTangents;
        distance = std::max(distance, std::max(depths.x, depths.y) - (camera.orthographic ? 0 : offset.z));
    }
    return distance;
}

/// Looks up at a tall plant, so that its crown stands against the sky, and down on a low one.
double flatteringPitchDegrees(const Box3& bounds, double distanceMetres) {
    constexpr double kTallestLowMetres = 5;
    const dvec3 size = bounds.size();
    if (size.z < kTallestLowMetres && size.z < 0.7 * std::max(size.x, size.y)) return -15;
    return glm::degrees(std::atan(0.6 * bounds.centre().z / distanceMetres));
}

}  // namespace

Portrait::Portrait(const std::string& source) {
    const Species species = loadSpecies(source);
    const int openGrown = matureVariantFor(species, /*grewInTheOpen=*/true, 0);
    const PlantModel model = buildModel(species, openGrown, /*leafless=*/false);
    outline_ = outlineOf(verticesOf(model, typicalSize(species, model.size.heightMetres, 1)));

    SceneFile file{.source = source, .textHash = hashBytes("portrait"), .sizeMetres = 400, .scenery = false};
    file.plants.push_back({.source = source, .heightMetres = model.size.heightMetres, .variant = openGrown});
    file.grass = lawnUnder(model.size.heightMetres);
    scene_ = openScene(species.name, std::move(file));
}

Request Portrait::framing(const Request& request) const {
    Box3 bounds;
    for (const dvec3& point : outline_) bounds.add(point);
    const dvec3 centre = bounds.centre();
    Request framed{.target = Position{centre, centre.z}, .fovDegrees = kFovDegrees};
    const auto fit = [&] { return fittingDistanceMetres(outline_, centre, overlay(framed, request)); };
    framed.pitchDegrees = flatteringPitchDegrees(bounds, request.distanceMetres.value_or(fit()));
    framed.distanceMetres = fit();
    framed.sunDegrees = kThreeQuarterSunDegrees + dvec2(request.headingDegrees.value_or(0), 0);
    return framed;
}

View Portrait::view(const Request& request, const RequestLimits& limits) const {
    if (isPanoramic(request))
        Argument{"projection"}.fail("a portrait frames one plant, so it is perspective or orthographic");
    checkLens(request);
    const Request framed = framing(request);
    Request whole = overlay(framed, request);
    // A span sends the camera back until it clears all the land, which would put miles of haze before the
    // plant.
    if (!whole.eye && !whole.distanceMetres) whole.distanceMetres = framed.distanceMetres;
    View view = resolveView(*scene_, whole, limits);
    view.showGround = view.background.kind == Background::Kind::Sky;
    return view;
}

}  // namespace verdure
