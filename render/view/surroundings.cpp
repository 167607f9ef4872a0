#include "render/view/surroundings.hpp"

#include "render/environment/season.hpp"
#include "render/environment/sun.hpp"
#include "render/scene/coordinates.hpp"
#include "shaders/shared.h"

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

/// With no date it is summer in both hemispheres. A region takes a named season whole; on a planet the
/// tropics have none.
Season usualSeasonAt(const Scene& scene, const Request& request, double latitudeDegrees) {
    if (request.season)
        return scene.planet ? namedSeasonAt(*request.season, latitudeDegrees) : namedSeason(*request.season);
    const Moment moment = request.time.value_or(Moment{}).completedBy(summerMorning(latitudeDegrees));
    return seasonOn(dayOfYear(moment.daysSince1970.value()), latitudeDegrees);
}

Season seasonAt(const Scene& scene, const Request& request, double latitudeDegrees) {
    Season season = usualSeasonAt(scene, request, latitudeDegrees);
    if (request.snow && request.snow->share) season.snow = static_cast<float>(*request.snow->share);
    return season;
}

std::vector<Season> seasonsOf(const Scene& scene, const Request& request) {
    std::vector<Season> seasons;
    for (int index = 0; scene.planet && index < gpu::kSeasonLatitudes; ++index)
        seasons.push_back(seasonAt(scene, request, 180.0 * index / (gpu::kSeasonLatitudes - 1) - 90));
    return seasons;
}

}  // namespace

Moment summerMorning(double latitudeDegrees) {
    return parseMoment(latitudeDegrees < 0 ? "2026-01-15T08:30" : "2026-07-15T08:30").value();
}

View surroundingsAt(const Scene& scene, const Request& request, dvec2 ground) {
    const dvec2 anchor = sunAnchor(ground);
    const dvec2 lonLat = scene.ground->lonLatFromGround(anchor);
    const dvec2 north = scene.ground->trueNorthAt(anchor);
    const double latitude = scene.ground->rulingLatitudeDegrees(lonLat);
    const Moment moment = request.time.value_or(Moment{}).completedBy(summerMorning(latitude));
    return {.sun = sunOf(request.sunDegrees.value_or(sunDegreesAt(lonLat, universalDays(moment, lonLat.x))),
                         north),
            .season = seasonAt(scene, request, latitude),
            .seasons = seasonsOf(scene, request),
            .wind = windOf(request, north),
            .weather = {1000 * request.visibilityKilometres.value_or(80), request.cloudCover.value_or(0),
                        request.fogTopMetres, moment.daysSince1970.value()},
            .exposureStops = request.exposureStops.value_or(0),
            .quality = request.quality.value_or(Quality::Standard),
            .layers = request.layers.value_or(std::set{request.layer.value_or(Layer::Color)}),
            .background = request.background.value_or(Background{}),
            .seed = request.seed.value_or(scene.file.seed)};
}

View surroundingsOn(std::shared_ptr<const Surface> surface, const Scene& scene, const Request& request,
                    dvec2 ground) {
    View view = surroundingsAt(scene, request, ground);
    view.sun.direction = surface->frameAt(sunAnchor(ground)) * view.sun.direction;
    view.wind.downwind = inWorld(*surface, sunAnchor(ground), view.wind.downwind);
    view.surface = std::move(surface);
    return view;
}

}  // namespace verdure
