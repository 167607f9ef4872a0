#include "render/scene/loading/inventory_place.hpp"

#include "render/geo/area_of_use.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/scene_origin.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

using Frame = Georeference::Frame;

constexpr double kMarginMetres = 10;
constexpr double kFarthestInPlotMetres = 5000;
constexpr double kMetresPerDegree = 111'000;

dvec2 swapped(dvec2 point) {
    return {point.y, point.x};
}

std::string swapAdvice(const Georeference& place) {
    if (place.swapFlags.empty())
        return "its axes look swapped: write it again with easting or longitude first";
    return fmt::format("its axes look swapped: give {}", place.swapFlags);
}

/// An export of a scene with no CRS is already in metres from that scene's centre.
bool keepsCoordinates(const Georeference& place) {
    constexpr double kFarthestMetres = 200'000;
    return place.frame == Frame::Scene && glm::length(place.bounds.centre()) < kFarthestMetres;
}

bool looksLikeDegrees(const Georeference& place) {
    constexpr double kNarrowestPlotMetres = 0.5;
    const double across = glm::length(place.bounds.size());
    return place.frame == Frame::Layers && across > 0 && across < kNarrowestPlotMetres &&
           Box2{dvec2(-180), dvec2(180)}.contains(place.bounds.centre());
}

[[noreturn]] void refuse(const Georeference& place, std::string_view problem) {
    throw InputError(fmt::format("{}: {}", place.file, problem));
}

void checkSpan(const Georeference& place, const Box2& bounds, double metresPerUnit) {
    if (std::max(bounds.size().x, bounds.size().y) * metresPerUnit <= kMaxSceneMetres) return;
    refuse(place,
           fmt::format("it spans {},{} to {},{}, which is over {} km; look for rows with a wrong position, "
                       "such as 0,0",
                       bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, kMaxSceneMetres / 1000));
}

ScenePlace placeLocally(const SceneFile& file, const Georeference& place, const Box2& bounds) {
    if (looksLikeDegrees(place))
        refuse(place, "it has no CRS, and its positions look like degrees; give --crs EPSG:4326");
    checkSpan(place, bounds, place.metresPerUnit);
    const Box2 metres{bounds.min * place.metresPerUnit, bounds.max * place.metresPerUnit};
    std::optional<dvec2> origin;
    if (!keepsCoordinates(place)) origin = originFor(file, bounds, place.metresPerUnit);
    const dvec2 shift = origin ? -*origin * place.metresPerUnit : dvec2(0);
    return {Crs::centredOn(file.locationLonLat),
            Box2{metres.min + shift, metres.max + shift}.grown(kMarginMetres), file.locationLonLat, shift,
            origin};
}

ScenePlace placeOnEarth(const SceneFile& file, const Georeference& place, const Crs& crs,
                        const Box2& bounds) {
    const double metresPerUnit = crs.inDegrees() ? kMetresPerDegree : 1;
    checkSpan(place, bounds, metresPerUnit);
    if (!crs.inDegrees() && looksLikeDegrees(place))
        refuse(place,
               fmt::format("its positions look like degrees, and not {}; give --crs EPSG:4326", crs.name()));
    if (!isUsablePoint(crs, bounds.centre())) {
        refuse(place,
               fmt::format("{} is beyond where {} is used; {}", boxText(bounds, crs), crs.name(),
                           isUsablePoint(crs, swapped(bounds.centre())) ? swapAdvice(place) : "check --crs"));
    }
    // Generated and painted trees are laid out from the centre, so it must stay put here too.
    const dvec2 origin = originFor(file, bounds, metresPerUnit);
    const dvec2 centre = CrsTransform(crs, Crs::lonLat())(origin);
    return {.crs = crs,
            .bounds = bounds.grown(kMarginMetres / metresPerUnit),
            .centreLonLat = {std::remainder(centre.x, 360), centre.y},
            .origin = origin};
}

/// The first file's bounds, and the second's too if they overlap.
Box2 jointBounds(const Georeference& first, const Georeference& second) {
    if (second.frame == Frame::Plot) return first.bounds;
    const Box2 other =
        first.crs && second.crs ? CrsTransform(*second.crs, *first.crs)(second.bounds) : second.bounds;
    if (!other.overlaps(first.bounds)) return first.bounds;
    return {glm::min(first.bounds.min, other.min), glm::max(first.bounds.max, other.max)};
}

}  // namespace

ScenePlace placeOfTable(const SceneFile& file, const Georeference& place, const Box2& bounds) {
    return place.crs ? placeOnEarth(file, place, *place.crs, bounds) : placeLocally(file, place, bounds);
}

std::optional<ScenePlace> placeOfInventory(const SceneFile& file, const InventoryFiles& files) {
    if (!files.trees && !files.stands) return std::nullopt;
    const Georeference& first = files.stands ? files.stands->place : files.trees->place;
    const Box2 bounds = files.trees ? jointBounds(first, files.trees->place) : first.bounds;
    return underKey(file, files.stands ? "stands" : "trees",
                    [&] { return placeOfTable(file, first, bounds); });
}

void pinPlot(const SceneFile& file, InventoryFiles& files, bool placesScene, ScenePlace& placement) {
    if (!files.trees || files.trees->place.frame != Frame::Plot) return;
    if (placement.origin && (files.stands || !placesScene)) return;  // The origin is another file's.
    Box2& bounds = files.trees->place.bounds;
    placement.origin = originFor(file, bounds, 1);
    if (*placement.origin == bounds.centre()) return;
    bounds = {*placement.origin - bounds.size() / 2.0, *placement.origin + bounds.size() / 2.0};
}

GroundFromFile::GroundFromFile(const Scene& scene, const Georeference& place, dvec2 sceneShift)
    : scene_(scene), place_(place) {
    if (place.frame == Frame::Plot) {
        const dvec2 location = scene.ground->groundFromLonLat(scene.file.locationLonLat);
        shift_ = (scene.boundsGround.contains(location) ? location : scene.boundsGround.centre()) -
                 place.bounds.centre();
    } else if (place.crs || hasOwnCrs(scene)) {
        transform_.emplace(place.crs.value_or(scene.crs), scene.ground->crs());
    } else if (!keepsCoordinates(place)) {
        scale_ = place.metresPerUnit;
        shift_ = sceneShift;
    }
}

dvec2 GroundFromFile::operator()(dvec2 point) const {
    return transform_ ? (*transform_)(point) : point * scale_ + shift_;
}

std::string GroundFromFile::text() const {
    if (place_.crs) return place_.crs->name();
    if (transform_) return fmt::format("no CRS, so taken to be in {}", scene_.crs.name());
    const dvec2 centre = (scene_.boundsGround.centre() - shift_) / scale_;
    if (shift_ == dvec2(0)) return "no CRS, so in metres from the scene's centre";
    return fmt::format("no CRS; its {:.2f},{:.2f} is the scene's centre", centre.x, centre.y);
}

std::string GroundFromFile::remedy() const {
    const dvec2 centre = place_.bounds.centre();
    const auto fitsAsDegrees = [&](dvec2 point) {
        return !place_.crs && scene_.boundsLonLat.contains(point);
    };
    if (scene_.boundsGround.contains((*this)(swapped(centre)))) return swapAdvice(place_);
    if (fitsAsDegrees(centre)) return "its positions look like degrees: give --crs EPSG:4326";
    if (fitsAsDegrees(swapped(centre))) return swapAdvice(place_) + ", and --crs EPSG:4326";
    if (!place_.crs && hasOwnCrs(scene_) && glm::length(centre) < kFarthestInPlotMetres) {
        return "if its positions are metres east and north of a point in the plot, give that point as "
               "--crs '+proj=aeqd +lon_0=LON +lat_0=LAT'";
    }
    if (!place_.crs) return "it carries no CRS: give the right one with --crs";
    if (hasOwnCrs(scene_)) return "check that both are of one place, and --crs";
    return fmt::format("the scene's first layer carries no CRS: give one, such as --crs {}",
                       place_.crs->name());
}

void GroundFromFile::refuseAsOffTheScene() const {
    const Box2& box = place_.bounds;
    throw InputError(fmt::format(
        "{} does not overlap the scene: it spans {:.8g},{:.8g} to {:.8g},{:.8g} ({}), and the "
        "scene {}; {}",
        place_.file, box.min.x, box.min.y, box.max.x, box.max.y, text(), boundsText(scene_), remedy()));
}

}  // namespace verdure
