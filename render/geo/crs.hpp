#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "render/core/math.hpp"

class OGRCoordinateTransformation;
class OGRSpatialReference;

namespace verdure {

/// A coordinate reference system. Easting or longitude always comes first.
class Crs {
public:
    explicit Crs(const OGRSpatialReference& reference);

    /// None for null, and for one that does not say where on the Earth its data lie.
    static std::optional<Crs> fromReference(const OGRSpatialReference* reference);
    /// Only an authority's code, such as "EPSG:4326": safe for text from a request.
    static std::optional<Crs> fromCode(const std::string& code);
    /// A code, a PROJ string or WKT, but no file or URL.
    static std::optional<Crs> fromDefinition(const std::string& definition);
    /// Metres east and north of a place: conformal, and true to 1 part in 10,000 within 125 km.
    static Crs centredOn(dvec2 lonLat);
    /// The orthographic projection of the globe of globe.hpp.
    static Crs seenFromAbove(dvec2 lonLat);
    static const Crs& lonLat();
    /// A planet's ground space: see cube.hpp. No file can be written in it.
    static Crs cube();

    /// The authority's code if there is one, else a PROJ string.
    const std::string& name() const { return name_; }
    const std::string& wkt() const { return wkt_; }
    bool inDegrees() const { return inDegrees_; }
    bool inFeet() const;
    bool isCube() const { return isCube_; }

private:
    std::string name_;
    std::string wkt_;
    bool inDegrees_;
    bool isCube_ = false;  ///< If so, `wkt_` is that of longitude and latitude.
};

/// Converts points from one CRS to another; safe across threads.
class CrsTransform {
public:
    /// If `to` is in degrees, longitudes come within 180 of `meridianDegrees`: data may cross the date
    /// line, or count from 0 to 360. Throws InputError if PROJ knows no way.
    CrsTransform(const Crs& from, const Crs& to, double meridianDegrees = 0);
    ~CrsTransform();
    CrsTransform(const CrsTransform&) = delete;
    CrsTransform& operator=(const CrsTransform&) = delete;

    /// A point with no image in the other CRS becomes NaN.
    void apply(std::span<dvec2> points) const;
    dvec2 operator()(dvec2 point) const;
    /// A box round the image of a box; empty if it has none.
    Box2 operator()(const Box2& box) const;
    /// The unit vector at a point along which the other CRS's y grows.
    dvec2 northAt(dvec2 point) const;

private:
    dvec2 throughProj(dvec2 point) const;

    bool fromCube_;
    bool toCube_;
    std::optional<double> meridianDegrees_;
    mutable std::mutex mutex_;
    std::unique_ptr<OGRCoordinateTransformation> transformation_;  ///< Null if PROJ has nothing to do.
};

inline bool isFinite(dvec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

}  // namespace verdure
