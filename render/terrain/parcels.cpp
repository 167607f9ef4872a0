#include "render/terrain/parcels.hpp"

#include <algorithm>

#include "render/core/hash.hpp"
#include "render/core/noise.hpp"

namespace verdure {
namespace {

constexpr double kParcelsAcrossDistrict = 7;

/// One of the intervals into which a line is cut.
struct Interval {
    int index;
    int nearestCut;
    double toCut;
};

/// The cuts are one unit apart, give or take `jitter`.
Interval intervalAt(double place, double jitter, uint32_t seed) {
    const auto cutAt = [&](int number) {
        return number + jitter * (2 * unitFloat(hashOf(seed, number)) - 1);
    };
    const auto round = static_cast<int>(std::floor(place + 0.5));
    const int index = place < cutAt(round) ? round - 1 : round;
    const double before = place - cutAt(index);
    const double after = cutAt(index + 1) - place;
    return {index, before < after ? index : index + 1, std::min(before, after)};
}

Parcel inStrips(dvec2 sides, double jitter, uint32_t seed) {
    constexpr double kLength = 1.4;
    const Interval strip = intervalAt(sides.y, jitter, seed);
    const uint32_t stripSeed = hashOf(seed, 1, strip.index);
    const Interval lot = intervalAt(
        sides.x / kLength + (jitter > 0 ? unitFloat(stripSeed) : 0.5 * (stripSeed & 1)), jitter, stripSeed);
    const uint32_t id = hashOf(stripSeed, 2, lot.index);
    const bool atEnd = kLength * lot.toCut < strip.toCut;
    return {id,
            atEnd ? hashOf(stripSeed, 3, lot.nearestCut)
                  : hashOf(seed, 4, strip.nearestCut, static_cast<int>(std::floor(sides.x / 2))),
            static_cast<float>(std::min(kLength * lot.toCut, strip.toCut)), id % 4 == 0 ? kPiF / 2 : 0};
}

/// A cell of a Voronoi diagram, whose sites are about one unit apart.
struct District {
    uint32_t id;
    uint32_t borderId;
    dvec2 offset;  ///< Of the point, from the site.
    double toBorder;
};

District districtAt(dvec2 point, uint32_t seed) {
    struct Site {
        uint32_t id = 0;
        dvec2 offset{9};
    };
    const auto distanceOf = [](const Site& site) { return glm::dot(site.offset, site.offset); };
    Site nearest;
    Site second;
    const ivec2 home(glm::floor(point));
    for (int step = 0; step < 9; ++step) {
        const ivec2 cell = home + ivec2(step % 3, step / 3) - 1;
        const uint32_t id = hashOf(seed, cell.x, cell.y);
        Site site{id, point - dvec2(cell) - 0.15 - 0.7 * dvec2(unitFloat(id), unitFloat(id << 16))};
        if (distanceOf(site) < distanceOf(nearest)) std::swap(site, nearest);
        if (distanceOf(site) < distanceOf(second)) second = site;
    }
    return {nearest.id, nearest.id ^ second.id, nearest.offset,
            (distanceOf(second) - distanceOf(nearest)) / (2 * glm::distance(nearest.offset, second.offset))};
}

Parcel inDistricts(dvec2 sides, uint32_t seed) {
    const dvec2 bend(perlin(sides / 5.0, seed), perlin(sides / 5.0, seed + 1));
    const District district = districtAt((sides + 0.45 * bend) / kParcelsAcrossDistrict, seed);
    const float radians = kPiF / 2 * unitFloat(mixBits(district.id));
    const dvec2 along(std::cos(radians), std::sin(radians));
    const dvec2 offset = kParcelsAcrossDistrict * district.offset;
    Parcel parcel =
        inStrips({glm::dot(offset, along), glm::dot(offset, dvec2(-along.y, along.x))}, 0.33, district.id);
    parcel.radians += radians;
    if (const auto toBorder = static_cast<float>(kParcelsAcrossDistrict * district.toBorder);
        toBorder < parcel.borderMetres) {
        parcel.borderMetres = toBorder;
        parcel.borderId = district.borderId;
    }
    return parcel;
}

}  // namespace

Parcel parcelAt(dvec2 point, const Fields& fields, uint32_t seed) {
    const dvec2 sides = point / double{fields.sideMetres};
    Parcel parcel = fields.followCompass ? inStrips(sides, 0, seed) : inDistricts(sides, seed);
    parcel.borderMetres *= fields.sideMetres;  // It was in sides.
    return parcel;
}

}  // namespace verdure
