#include "render/view/unaimed_view.hpp"

#include "render/environment/season.hpp"
#include "render/environment/sun.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/relief.hpp"

namespace verdure {
namespace {

/// Nearby views share one sun, and so their cached terrain shadows. It is wrong by 0.1 degrees at most.
constexpr double kSunGridMetres = 16'000;

double universalDays(const Moment& moment, double longitudeDegrees) {
    const double offsetDays =
        moment.utcOffsetMinutes ? *moment.utcOffsetMinutes / 1440.0 : longitudeDegrees / 360;
    return moment.daysSince1970.value() + moment.secondsOfDay.value() / 86400.0 - offsetDays;
}

Sun sunOf(dvec2 degrees, dvec2 north) {
    const double elevation = glm::radians(degrees.y);
    return {glm::mod(degrees.x, 360.0),
            degrees.y,
            {std::cos(elevation) * alongBearing(north, degrees.x), std::sin(elevation)}};
}

Wind windOf(const Request& request, dvec2 north) {
    return {.speedMetresPerSecond = request.windMetresPerSecond.value_or(0),
            .downwind = -alongBearing(north, request.windFromDegrees.value_or(270)),
            .gust = request.windGust.value_or(Wind{}.gust),
            .timeSeconds = request.animationSeconds.value_or(0)};
}

dvec2 sunAnchor(dvec2 ground) {
    return glm::round(ground / kSunGridMetres) * kSunGridMetres;
}

/// Any other scene than a planet has one season throughout, so that its tiles match, and takes the leaves of
/// a named season whatever its climate.
Season seasonAt(const Scene& scene, const gpu::Calendar& calendar, dvec2 ground) {
    const Climate climate = scene.regions->settingAt(ground).climate;
    const float landMetres = scene.climateHeedsAltitude ? scene.relief->statisticsAround(ground).mean : 0;
    const float woodsMetres = std::max(std::min(landMetres, gpu::treeLineMetresOf(climate)), 0.0F);
    const Season season = gpu::seasonOf(climate, woodsMetres, calendar);
    if (scene.planet || calendar.isNamed == 0) return season;
    return {calendar.named.freshness, calendar.named.autumn, calendar.named.leafless, season.dormancy};
}

gpu::SnowCover snowCoverAt(const Scene& scene, const gpu::Calendar& calendar, dvec2 ground) {
    gpu::SnowCover cover = gpu::snowCoverOf(scene.regions->settingAt(ground).climate, calendar);
    if (!scene.climateHeedsAltitude) cover.perMetre = 0;
    return cover;
}

}  // namespace

View unaimedViewAt(const Scene& scene, const Request& request, dvec2 ground) {
    const dvec2 anchor = sunAnchor(ground);
    const dvec2 lonLat = scene.ground->lonLatFromGround(anchor);
    const dvec2 north = scene.ground->trueNorthAt(anchor);
    const double latitude = scene.ground->rulingLatitudeDegrees(lonLat);
    const Moment moment = request.time.value_or(Moment{}).completedBy(summerMorning(latitude));
    const gpu::Calendar calendar = calendarOf(request);
    return {.sun = sunOf(request.sunDegrees.value_or(sunDegreesAt(lonLat, universalDays(moment, lonLat.x))),
                         north),
            .focus = ground,
            .calendar = calendar,
            .season = seasonAt(scene, calendar, ground),
            .snow = snowCoverAt(scene, calendar, ground),
            .hasClimateZones = scene.planet != nullptr,
            .wind = windOf(request, north),
            .weather = {1000 * request.visibilityKilometres.value_or(80), request.cloudCover.value_or(0),
                        request.fogTopMetres, moment.daysSince1970.value()},
            .exposureStops = request.exposureStops.value_or(0),
            .quality = request.quality.value_or(Quality::Standard),
            .layers = request.layers.value_or(std::set{request.layer.value_or(Layer::Color)}),
            .background = request.background.value_or(Background{}),
            .seed = request.seed.value_or(scene.file.seed),
            .showsDataEdge = request.dataEdge == DataEdge::Line};
}

View unaimedViewOn(std::shared_ptr<const Surface> surface, const Scene& scene, const Request& request,
                   dvec2 ground) {
    View view = unaimedViewAt(scene, request, ground);
    view.sun.direction = surface->frameAt(sunAnchor(ground)) * view.sun.direction;
    view.wind.downwind = inWorld(*surface, sunAnchor(ground), view.wind.downwind);
    view.surface = std::move(surface);
    return view;
}

}  // namespace verdure
