#include "render/geo/ground_space.hpp"

#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

/// Edges bulge between their samples.
Box2 withBulge(const Box2& box) {
    return box.grown(1 + 0.001 * glm::length(box.size()));
}

std::vector<dvec2> pointsOver(const Box2& box) {
    constexpr int kSteps = 32;
    std::vector<dvec2> points;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column)
            points.push_back(glm::mix(box.min, box.max, dvec2(column, row) / double{kSteps}));
    }
    return points;
}

}  // namespace

GroundSpace::GroundSpace(dvec2 centreLonLat, Extent extent)
    : centreLonLat_(centreLonLat),
      crs_(extent == Extent::Planet ? Crs::cube() : Crs::centredOn(centreLonLat)),
      lonLatFromGround(crs_, Crs::lonLat(), isPlanet() ? 0 : centreLonLat.x),
      groundFromLonLat(Crs::lonLat(), crs_) {}

dvec3 GroundSpace::directionOf(dvec2 ground) const {
    return isPlanet() ? cube::directionOf(ground) : directionFromChart(ground);
}

dvec2 GroundSpace::groundOf(const dvec3& direction) const {
    return isPlanet() ? cube::groundOf(direction) : chartFromDirection(direction);
}

glm::dmat2 GroundSpace::metresPerUnit(dvec2 ground) const {
    return isPlanet() ? cube::metresPerUnit(ground) : glm::dmat2(1);
}

std::vector<Box2> GroundSpace::boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const {
    if (!isPlanet()) return {withBulge(groundFromCrs(box))};
    std::vector<dvec2> points = pointsOver(box);
    groundFromCrs.apply(points);
    std::vector<Box2> boxes;
    for (int face = 0; face < cube::kFaces; ++face) {
        Box2 image;
        for (const dvec2 point : points) {
            if (const dvec2 onFace = cube::groundOn(face, cube::directionOf(point)); isFinite(onFace))
                image.add(onFace);
        }
        if (!image.empty() && withBulge(image).overlaps(cube::faceBox(face)))
            boxes.push_back(withBulge(image).clippedTo(cube::faceBox(face)));
    }
    return boxes;
}

}  // namespace verdure
