#include "render/scene/coordinates.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"

namespace verdure {
namespace {

Crs crsNamed(const Scene& scene, const std::string& code) {
    if (code.empty()) return scene.crs;
    if (std::optional<Crs> crs = Crs::fromCode(code)) return *std::move(crs);
    throw InputError("crs: it is no known CRS; give a code such as EPSG:4326", "crs");
}

bool isNear(const Scene& scene, dvec2 ground) {
    const double reachMetres = std::max(20'000.0, 2 * glm::length(scene.boundsGround.size()));
    return isFinite(ground) && scene.boundsGround.distanceTo(ground) <= reachMetres;
}

std::string_view likelyMistake(const Scene& scene, const Crs& crs, dvec2 point) {
    const dvec2 swapped(point.y, point.x);
    if (isNear(scene, scene.ground->groundFromLonLat(swapped))) {
        return "; it looks like latitude and longitude: put longitude first, with crs=EPSG:4326";
    }
    if (!crs.inDegrees() && isNear(scene, scene.ground->groundFromLonLat(point))) {
        return "; it looks like longitude and latitude: add crs=EPSG:4326";
    }
    return "";
}

}  // namespace

Coordinates::Coordinates(const Scene& scene, const std::string& code)
    : scene_(scene), crs_(crsNamed(scene, code)) {
    if (code.empty()) return;
    ownToGround_ = std::make_unique<CrsTransform>(crs_, scene.ground->crs());
    ownFromGround_ =
        std::make_unique<CrsTransform>(scene.ground->crs(), crs_, scene.ground->centreLonLat().x);
}

dvec2 Coordinates::locate(dvec2 point, const std::string& parameter) const {
    const dvec2 ground = groundFromCrs()(point);
    if (isNear(scene_, ground)) return ground;
    throw InputError(
        fmt::format("{}: {},{} is far outside the scene, which spans {} (longitude and latitude {}){}",
                    parameter, point.x, point.y, boundsText(scene_),
                    boxText(scene_.boundsLonLat, Crs::lonLat()), likelyMistake(scene_, crs_, point)),
        parameter);
}

std::string boxText(const Box2& box, const Crs& crs) {
    return fmt::format("{1:.{0}f},{2:.{0}f} to {3:.{0}f},{4:.{0}f}", crs.inDegrees() ? 4 : 0, box.min.x,
                       box.min.y, box.max.x, box.max.y);
}

std::string boundsText(const Scene& scene) {
    const bool local = scene.crs.name() == scene.ground->crs().name();
    return fmt::format("{} in {}", boxText(scene.bounds, scene.crs),
                       local ? "metres from its centre" : scene.crs.name());
}

dvec2 Coordinates::gridNorth(dvec2 ground) const {
    if (crs_.inDegrees()) return scene_.ground->trueNorthAt(ground);
    return glm::normalize(scene_.ground->metresPerUnit(ground) * crsFromGround().northAt(ground));
}

}  // namespace verdure
