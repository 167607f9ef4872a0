#include "render/view/resolve.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/request/overlay.hpp"
#include "render/request/values.hpp"
#include "render/scene/edits/edit_areas.hpp"
#include "render/scene/edits/years.hpp"
#include "render/view/lens.hpp"
#include "render/view/panorama.hpp"
#include "render/view/pose.hpp"
#include "render/view/scouting.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

/// The scene's default view stands aside for a request that places a camera of its own.
Request savedView(const SceneFile& file, const Request& request) {
    if (!request.view && (request.placesCamera() || file.defaultView.empty())) return {};
    const std::string name = request.view.value_or(file.defaultView);
    if (const auto found = file.views.find(name); found != file.views.end()) return found->second;
    Argument{"view"}.fail(
        fmt::format("the scene has no view '{}'; {}", excerpt(name), suggestion(name, keysOf(file.views))));
}

/// Looks across the middle of the scene, with the horizon near the top of the picture, or at the whole of a
/// planet.
Request overview(const Scene& scene) {
    constexpr double kWholeGlobeMetres = 12e6;
    if (scene.planet)
        return {
            .target = Position{scoutLand(scene)}, .pitchDegrees = -90, .distanceMetres = kWholeGlobeMetres};
    constexpr double kClearOfTreesMetres = 120;
    const dvec2 size = scene.boundsGround.size();
    return {.target = Position{(*scene.crsFromGround)(scene.boundsGround.centre())},
            .pitchDegrees = -18,
            .distanceMetres = std::max(0.8 * std::max(size.x, size.y), kClearOfTreesMetres)};
}

std::vector<Area> landformOf(const Scene& scene, const Request& request) try {
    if (!request.landform) return {};
    const JsonReader json = JsonReader::parse(*request.landform, "landform");
    const Coordinates coordinates(scene, request.crs.value_or(""));
    // A GIS saves a polygon as a feature, or as a collection of them.
    const std::optional<JsonReader> features = json.find("features");
    std::vector<Area> areas;
    for (const JsonReader& feature : features ? features->items(1, 100) : std::vector{json})
        std::ranges::move(readPolygons(feature.find("geometry").value_or(feature), scene, coordinates),
                          std::back_inserter(areas));
    return areas;
} catch (const InputError& error) {
    throw InputError(error.what(), "landform");
}

/// The lens and size that a scene sets for one projection do not suit a panoramic one, nor the other way
/// round.
Request overlayOnScene(Request base, const Request& over) {
    const bool setsProjection = over.projection || over.unset.contains("projection");
    if (setsProjection && over.projection != base.projection && (isPanoramic(over) || isPanoramic(base))) {
        base.fovDegrees = base.hfovDegrees = base.focalLengthMillimetres = base.spanMetres = std::nullopt;
        base.widthPixels = base.heightPixels = std::nullopt;
    }
    Request whole = overlay(base, over);
    if (whole.projection == Projection::Fisheye && over.pitchDegrees == 90) {
        whole.headingDegrees = over.headingDegrees;  // North is at the top, unless the caller turns it.
        whole.rollDegrees = over.rollDegrees;
    }
    return whole;
}

/// A tilt makes a wave of a panorama's horizon, so only the caller's own angles tilt it. The pitch to a
/// target just places the eye.
PlacedCamera placeLevelCamera(const Scene& scene, Request whole, const Request& request, BuriedEye buried,
                              double turnDegrees) {
    whole.rollDegrees.reset();
    PlacedCamera placed = placeCamera(scene, whole, buried, turnDegrees);
    aim(placed.camera, glm::normalize(aheadOf(placed.camera)),
        whole.target ? 0 : request.pitchDegrees.value_or(0), request.rollDegrees.value_or(0));
    return placed;
}

/// `whole` is the caller's `request` over all that the scene sets.
View stillOf(const Scene& scene, const Request& whole, const Request& request, double turnDegrees) {
    const BuriedEye buried = request.pitchDegrees ? BuriedEye::Refuse : BuriedEye::Rise;
    const PlacedCamera placed = isPanoramic(whole) && whole.projection != Projection::Fisheye
                                    ? placeLevelCamera(scene, whole, request, buried, turnDegrees)
                                    : placeCamera(scene, whole, buried, turnDegrees);
    View view = unaimedViewOn(placed.surface, scene, whole, placed.focus);
    view.camera = placed.camera;
    view.airlessMetres = placed.airlessMetres;
    if (isPanoramic(whole)) {
        view.panorama = panoramaOf(whole, view.camera);
        view.camera.pixelScale = view.panorama->faces.front().pixelScale;
    }
    return view;
}

/// The last frame stops one step short of the whole orbit, so that a full turn loops with no pause.
void animate(const Scene& scene, const Request& whole, const Request& request, View& view) {
    const int frames = whole.frames.value();
    view.animation = Animation{frames, whole.framesPerSecond.value_or(Animation::kUsualFramesPerSecond)};
    view.wind.periodSeconds = frames / view.animation->framesPerSecond;
    if (whole.orbitDegrees.value_or(0) == 0) return;
    for (int frame = 1; frame < frames; ++frame) {
        View& later =
            view.turntable.emplace_back(stillOf(scene, whole, request, *whole.orbitDegrees * frame / frames));
        later.wind.periodSeconds = view.wind.periodSeconds;
        later.wind.timeSeconds = view.windAt(frame).timeSeconds;
    }
}

}  // namespace

View resolveView(const Scene& scene, const Request& request, const RequestLimits& limits) {
    Request base = overlayOnScene(scene.file.defaults, savedView(scene.file, request));
    if (!base.placesCamera() && !request.placesCamera()) base = overlay(overview(scene), base);
    const Request whole = overlayOnScene(base, request);
    checkLens(whole);
    checkPictureSize(whole, limits);

    View view = stillOf(scene, whole, request, 0);
    // A report states the exposure, even if it comes with no picture.
    view.meters = (view.layers.contains(Layer::Color) || whole.layers) &&
                  whole.metering.value_or(view.camera.orthographic ? Metering::Fixed : Metering::Auto) ==
                      Metering::Auto;
    view.measuresAlteration = whole.layers && scene.edits;
    view.landform = landformOf(scene, whole);
    if (whole.frames) animate(scene, whole, request, view);
    return view;
}

std::shared_ptr<const Scene> sceneInYearOf(const std::shared_ptr<const Scene>& scene,
                                           const Request& request) {
    return mapInYearOf(scene, overlay(savedView(scene->file, request), request));
}

std::shared_ptr<const Scene> mapInYearOf(const std::shared_ptr<const Scene>& scene, const Request& request) {
    return inYear(scene, overlay(scene->file.defaults, request).year);
}

void checkSavedViews(const Scene& scene) {
    for (const auto& [name, view] : scene.file.views) {
        try {
            resolveView(scene, {.view = name});
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: key 'views.{}': {}", scene.file.source, name, error.what()));
        }
    }
}

}  // namespace verdure
