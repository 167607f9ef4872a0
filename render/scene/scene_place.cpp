#include "render/scene/scene_place.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/flat_space.hpp"
#include "render/geo/planet_space.hpp"

namespace verdure {
namespace {

ScenePlace placeAtLocation(const SceneFile& file, const RasterFile* first, const OriginChoice& originOf) {
    const Box2 bounds = first != nullptr ? first->bounds() : Box2{dvec2(0), dvec2(file.sizeMetres)};
    constexpr double kSmallestCellMetres = 0.02;
    if (first != nullptr && first->hasGeoreference() &&
        bounds.size().x / first->size().x < kSmallestCellMetres) {
        throw InputError(fmt::format(
            "{}: it has no CRS, and its cells look like degrees; give --crs EPSG:4326, or 'crs' in {}",
            first->path().string(), file.source));
    }
    ScenePlace place{Crs::centredOn(file.locationLonLat),
                     {-bounds.size() / 2.0, bounds.size() / 2.0},
                     file.locationLonLat,
                     -bounds.centre()};
    if (first == nullptr || !first->hasGeoreference()) return place;
    place.origin = originOf(bounds);
    place.shift = -*place.origin;
    const dvec2 offCentre = bounds.centre() + place.shift;
    place.bounds = {place.bounds.min + offCentre, place.bounds.max + offCentre};
    return place;
}

void layOut(Scene& scene, std::shared_ptr<const GroundSpace> ground, const Box2& bounds) {
    scene.ground = std::move(ground);
    scene.bounds = bounds;
    scene.groundFromCrs = std::make_unique<CrsTransform>(scene.crs, scene.ground->crs());
    scene.crsFromGround = std::make_unique<CrsTransform>(scene.ground->crs(), scene.crs, bounds.centre().x);
}

}  // namespace

std::optional<Crs> statedCrs(const SceneFile& file) {
    if (file.crs.empty()) return std::nullopt;
    if (std::optional<Crs> crs = Crs::fromDefinition(file.crs)) return crs;
    throw InputError(fmt::format("{}: key 'crs': '{}' is no known CRS; give a code such as EPSG:32632",
                                 file.source, file.crs));
}

ScenePlace placeOfRaster(const SceneFile& file, const RasterFile* first, const std::optional<Crs>& fallback,
                         const OriginChoice& originOf) {
    if (first == nullptr || !first->hasGeoreference()) return placeAtLocation(file, first, originOf);
    const std::optional<Crs>& crs = first->crs() ? first->crs() : fallback;
    if (!crs) return placeAtLocation(file, first, originOf);
    const dvec2 centre = CrsTransform(*crs, Crs::lonLat())(first->bounds().centre());
    if (!isFinite(centre) || std::abs(centre.y) > 90) {
        throw InputError(
            fmt::format("{}: its coordinates are no place on Earth in {}; check --crs, or 'crs' in {}",
                        first->path().string(), crs->name(), file.source));
    }
    return {*crs, first->bounds(), {std::remainder(centre.x, 360), centre.y}};
}

void checkFitsLocalScene(const Scene& scene, const RasterFile& first) {
    const dvec2 size = scene.boundsGround.size();
    if (std::max(size.x, size.y) <= kMaxSceneMetres) return;
    throw InputError(
        fmt::format("{}: it is over {} km across, too much for a local scene; cut a smaller area from it, or "
                    "check its CRS. "
                    "A planet needs all longitudes, in degrees, and --surface sphere",
                    first.path().string(), kMaxSceneMetres / 1000));
}

void layOutLocalScene(Scene& scene, const ScenePlace& placement) {
    layOut(scene, std::make_shared<FlatSpace>(placement.centreLonLat), placement.bounds);
    scene.origin = placement.origin;
    scene.boundsGround = (*scene.groundFromCrs)(scene.bounds);
    scene.boundsLonLat = CrsTransform(scene.crs, Crs::lonLat(), placement.centreLonLat.x)(scene.bounds);
}

void layOutPlanet(Scene& scene, const ScenePlace& placement) {
    layOut(scene, std::make_shared<PlanetSpace>(placement.centreLonLat), placement.bounds);
    scene.boundsGround = {cube::faceBox(0).min, cube::faceBox(cube::kFaces - 1).max};
    scene.boundsLonLat = scene.bounds;
}

}  // namespace verdure
