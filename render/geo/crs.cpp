#include "render/geo/crs.hpp"

#include <fmt/core.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "render/core/error.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

std::string takeText(char* text) {
    std::string copy = text != nullptr ? text : "";
    CPLFree(text);
    return copy;
}

std::string nameOf(const OGRSpatialReference& reference) {
    if (const char* code = reference.GetAuthorityCode(nullptr)) {
        return fmt::format("{}:{}", reference.GetAuthorityName(nullptr), code);
    }
    char* proj = nullptr;
    reference.exportToProj4(&proj);
    return takeText(proj);
}

std::string wktOf(const OGRSpatialReference& reference) {
    const std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
    char* wkt = nullptr;
    reference.exportToWkt(&wkt, options.data());
    return takeText(wkt);
}

OGRSpatialReference referenceOf(const Crs& crs) {
    OGRSpatialReference reference(crs.wkt().c_str());
    reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return reference;
}

Crs knownCrs(const std::string& definition) {
    if (std::optional<Crs> crs = Crs::fromDefinition(definition)) return *std::move(crs);
    throw std::runtime_error(fmt::format("PROJ cannot make '{}': is its database installed?", definition));
}

}  // namespace

Crs::Crs(const OGRSpatialReference& reference)
    : name_(nameOf(reference)), wkt_(wktOf(reference)), inDegrees_(reference.IsGeographic() != 0) {}

bool Crs::inFeet() const {
    return !inDegrees_ && std::abs(referenceOf(*this).GetLinearUnits() - 0.3048) < 1e-4;
}

std::optional<Crs> Crs::fromReference(const OGRSpatialReference* reference) {
    if (reference == nullptr || (reference->IsGeographic() == 0 && reference->IsProjected() == 0))
        return std::nullopt;
    // GDAL's name for a GeoPackage's srs_id 0, which it writes for data with no CRS, in metres or not.
    const char* name = reference->GetName();
    if (name != nullptr && EQUAL(name, "Undefined geographic SRS")) return std::nullopt;
    return Crs(*reference);
}

std::optional<Crs> Crs::fromCode(const std::string& code) {
    const auto allowed = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == ':'; };
    if (std::count(code.begin(), code.end(), ':') != 1 || !std::all_of(code.begin(), code.end(), allowed)) {
        return std::nullopt;
    }
    return fromDefinition(code);
}

std::optional<Crs> Crs::fromDefinition(const std::string& definition) {
    startGdal();
    OGRSpatialReference reference;
    const auto* const noFilesOrUrls = OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get();
    if (reference.SetFromUserInput(definition.c_str(), noFilesOrUrls) != OGRERR_NONE) return std::nullopt;
    return fromReference(&reference);
}

Crs Crs::centredOn(dvec2 lonLat) {
    return knownCrs(
        fmt::format("+proj=sterea +lon_0={:.9f} +lat_0={:.9f} +datum=WGS84 +units=m", lonLat.x, lonLat.y));
}

Crs Crs::seenFromAbove(dvec2 lonLat) {
    return fromDefinition(fmt::format("+proj=ortho +lon_0={:.9f} +lat_0={:.9f} +R={} +type=crs", lonLat.x,
                                      lonLat.y, kEarthRadiusMetres))
        .value();
}

const Crs& Crs::lonLat() {
    static const Crs kCrs = knownCrs("EPSG:4326");
    return kCrs;
}

Crs Crs::cube() {
    Crs crs = lonLat();
    crs.name_ = "cube";
    crs.inDegrees_ = false;
    crs.isCube_ = true;
    return crs;
}

CrsTransform::CrsTransform(const Crs& from, const Crs& to, double meridianDegrees)
    : fromCube_(from.isCube()), toCube_(to.isCube()) {
    if (to.inDegrees()) meridianDegrees_ = meridianDegrees;
    const OGRSpatialReference source = referenceOf(from);
    const OGRSpatialReference target = referenceOf(to);
    if ((fromCube_ || toCube_) && source.IsSame(&target) != 0) return;
    transformation_.reset(OGRCreateCoordinateTransformation(&source, &target));
    if (!transformation_)
        throw InputError(fmt::format("cannot convert from {} to {}", from.name(), to.name()), "crs");
}

CrsTransform::~CrsTransform() = default;

dvec2 CrsTransform::throughProj(dvec2 point) const {
    const std::scoped_lock lock(mutex_);
    return transformation_->Transform(1, &point.x, &point.y) != 0 ? point : dvec2(std::nan(""));
}

void CrsTransform::apply(std::span<dvec2> points) const {
    for (dvec2& point : points) {
        if (fromCube_) point = lonLatFromDirection(cube::directionOf(point));
        if (transformation_) point = throughProj(point);
        if (!isFinite(point) || (toCube_ && std::abs(point.y) > 90)) {
            point = dvec2(std::nan(""));
        } else if (toCube_) {
            point = cube::groundOf(directionFromLonLat(point));
        }
        if (meridianDegrees_) point.x -= 360 * std::round((point.x - *meridianDegrees_) / 360);
    }
}

dvec2 CrsTransform::operator()(dvec2 point) const {
    apply({&point, 1});
    return point;
}

Box2 CrsTransform::operator()(const Box2& box) const {
    constexpr int kSteps = 8;  // Straight edges bend.
    Box2 image;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column) {
            const dvec2 point = (*this)(glm::mix(box.min, box.max, dvec2(column, row) / double{kSteps}));
            if (isFinite(point)) image.add(point);
        }
    }
    return image;
}

dvec2 CrsTransform::northAt(dvec2 point) const {
    // Going north leaves x as it is, and going east would not.
    const dvec2 here = (*this)(point);
    const dvec2 alongX = (*this)(point + dvec2(1, 0)) - here;
    const dvec2 alongY = (*this)(point + dvec2(0, 1)) - here;
    const dvec2 north = glm::normalize(dvec2(-alongY.x, alongX.x));
    if (!isFinite(north)) return {0, 1};
    return north.x * alongX.y + north.y * alongY.y < 0 ? -north : north;
}

}  // namespace verdure
