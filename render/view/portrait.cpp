#include "render/view/portrait.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/request/overlay.hpp"
#include "render/request/values.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/derived_scene.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/species/plant_model.hpp"
#include "render/species/recipe.hpp"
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

std::vector<dvec3> verticesOf(const PlantModel& model) {
    std::vector<dvec3> points;
    for (const PlantPart& part : model.parts) {
        for (const PlantVertex& vertex : part.vertices) points.emplace_back(vertex.anchor + vertex.offset);
    }
    // Stems go on below the ground, for slopes. A low plant's go deeper than it is tall.
    for (dvec3& point : points) point.z = std::max(point.z, -0.1 * model.size.heightMetres);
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

struct ModelOutline {
    PlantSize size;
    std::vector<dvec3> points;
    size_t bytes() const { return points.size() * sizeof(dvec3); }
};

std::shared_ptr<const ModelOutline> modelOutlineOf(const Species& species, int variant) {
    static Cache<uint64_t, ModelOutline> cache("model_summaries");
    return cache.get(hashValues(species.contentHash, variant), [&] {
        const PlantModel model = buildModel(species, variant, /*leafless=*/false);
        return ModelOutline{model.size, outlineOf(verticesOf(model))};
    });
}

std::vector<dvec3> posedOutlineOf(const Scene& posed) {
    const PlacedPlant& plant = posed.file.plants.front();
    const Species& species = posed.species.front();
    const auto model = modelOutlineOf(species, plant.variant.value());
    const PlantSize size = typicalSize(species, static_cast<float>(plant.heightMetres.value()),
                                       static_cast<float>(plant.openness));
    const double across = size.crownDiameterMetres / model->size.crownDiameterMetres;
    std::vector<dvec3> points = model->points;
    for (dvec3& point : points) point *= dvec3(across, across, size.heightMetres / model->size.heightMetres);
    return points;
}

/// All the places that the points pass as they turn about the trunk.
std::vector<dvec3> swept(const std::vector<dvec3>& points) {
    constexpr int kSteps = 48;
    std::vector<dvec3> all;
    for (const dvec3& point : points) {
        for (int step = 0; step < kSteps; ++step)
            all.emplace_back(alongBearing(dvec2(point), 360.0 * step / kSteps), point.z);
    }
    return all;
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

/// A turntable is framed once for all its headings, so that the plant keeps its size and its place.
Request framing(const Scene& posed, const Request& request) {
    const bool turns = request.orbitDegrees.value_or(0) != 0;
    const std::vector<dvec3> outline = turns ? swept(posedOutlineOf(posed)) : posedOutlineOf(posed);
    Box3 bounds;
    for (const dvec3& point : outline) bounds.add(point);
    const dvec3 centre(turns ? dvec2(0) : dvec2(bounds.centre()), bounds.centre().z);
    Request framed{.target = Position{centre, centre.z}, .fovDegrees = kFovDegrees};
    const auto fit = [&] { return fittingDistanceMetres(outline, centre, overlay(framed, request)); };
    framed.pitchDegrees = flatteringPitchDegrees(bounds, request.distanceMetres.value_or(fit()));
    framed.distanceMetres = fit();
    framed.sunDegrees = kThreeQuarterSunDegrees + dvec2(request.headingDegrees.value_or(0), 0);
    return framed;
}

/// The light goes round with the camera, so that the plant seems to turn under a lamp that stands still.
void turnSunWithCamera(View& view) {
    const dvec2 ahead = glm::normalize(aheadOf(view.camera));
    for (View& later : view.turntable) {
        const double degrees = bearingOf(ahead, aheadOf(later.camera));
        later.sun.azimuthDegrees = glm::mod(view.sun.azimuthDegrees + degrees, 360.0);
        later.sun.direction = {alongBearing(dvec2(view.sun.direction), degrees), view.sun.direction.z};
    }
}

/// A model file has only the one plant.
Species regrown(Species species, uint32_t seed) {
    if (species.recipe->imported) return species;
    const auto recipe = std::make_shared<PlantRecipe>(*species.recipe);
    recipe->seed = hashOf(recipe->seed, seed);
    species.recipe = recipe;
    species.contentHash = hashValues(species.contentHash, seed);
    species.keepsBakes = false;
    return species;
}

int variantAskedFor(const Species& species, const Request& request) {
    const bool inTheOpen = request.form != GrowthForm::Forest;
    if (!request.variant && request.plantHeightMetres)
        return variantFor(species, static_cast<float>(*request.plantHeightMetres), inTheOpen, 0);
    if (!request.variant || request.form)
        return matureVariantFor(species, inTheOpen, request.variant.value_or(0));
    if (*request.variant < species.variants) return *request.variant;
    Argument{"variant"}.fail(fmt::format("{} has variants 0 to {}", species.name, species.variants - 1));
}

}  // namespace

std::shared_ptr<const Scene> openPortrait(Species species) {
    SceneFile file{.source = species.name,
                   .textHash = hashValues(hashBytes("portrait"), species.contentHash),
                   .sizeMetres = 400,
                   .scenery = false};
    file.grass.clear();
    const std::shared_ptr<Scene> scene = derivedFrom(openScene(species.name, std::move(file)));
    scene->species = {std::move(species)};
    return scene;
}

std::shared_ptr<const Scene> posePortrait(const std::shared_ptr<const Scene>& portrait,
                                          const Request& request) {
    const std::shared_ptr<Scene> posed = derivedFrom(portrait);
    Species& species = posed->species.front();
    if (request.seed) species = regrown(species, *request.seed);
    const int variant = variantAskedFor(species, request);
    const double heightMetres =
        request.plantHeightMetres.value_or(modelOutlineOf(species, variant)->size.heightMetres);
    const bool grewInStand = request.form ? request.form == GrowthForm::Forest
                                          : request.variant && variant < species.forestVariants;
    // A young tree has had only part of the time that it needs to spread.
    const LifeStage stage = lifeStageOf(species, variant);
    const double spread = stage == LifeStage::Sapling || stage == LifeStage::Pole ? 0.5 : 1;
    const double openness = grewInStand ? 0 : spread;
    posed->file.plants = {{.heightMetres = heightMetres, .openness = openness, .variant = variant}};
    posed->placedSpecies = {0};
    posed->file.grass = lawnUnder(static_cast<float>(heightMetres));
    for (const GrassLayer& lawn : posed->file.grass) posed->grassLooks.push_back(loadGrassLook(lawn, {}));
    posed->revision = hashValues(portrait->revision, species.contentHash, variant, heightMetres, openness);
    return posed;
}

View portraitView(const Scene& posed, const Request& request, const RequestLimits& limits) {
    if (isPanoramic(request))
        Argument{"projection"}.fail("a portrait frames one plant, so it is perspective or orthographic");
    checkLens(request);
    const Request framed = framing(posed, request);
    Request whole = overlay(framed, request);
    // A span sends the camera back until it clears all the land, which would put miles of haze before the
    // plant.
    if (!whole.eye && !whole.distanceMetres) whole.distanceMetres = framed.distanceMetres;
    View view = resolveView(posed, whole, limits);
    view.showGround = view.background.kind == Background::Kind::Sky;
    for (View& later : view.turntable) later.showGround = view.showGround;
    if (!request.sunDegrees && !request.time) turnSunWithCamera(view);
    return view;
}

}  // namespace verdure
