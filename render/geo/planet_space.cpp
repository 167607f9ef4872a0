#include "render/geo/planet_space.hpp"

#include <algorithm>
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"

namespace verdure {
namespace {

constexpr GroundSpace::Shape kShape{cube::kFaces, cube::kMostUnitsPerMetre, cube::kMostStretch, 1 << 16};

std::vector<dvec2> pointsOver(const Box2& box) {
    constexpr int kSteps = 32;
    std::vector<dvec2> points;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column)
            points.push_back(glm::mix(box.min, box.max, dvec2(column, row) / double{kSteps}));
    }
    return points;
}

/// Keeps the polygons that the face's coordinates can name.
std::vector<Polygon> onFace(std::vector<Polygon> polygons, int face) {
    for (Polygon& polygon : polygons) {
        for (Ring& ring : polygon) {
            for (dvec2& point : ring) point = cube::groundOn(face, cube::directionOf(point));
        }
    }
    std::erase_if(polygons, [](const Polygon& polygon) {
        return !std::ranges::all_of(polygon,
                                    [](const Ring& ring) { return std::ranges::all_of(ring, isFinite); });
    });
    return polygons;
}

}  // namespace

PlanetSpace::PlanetSpace(dvec2 centreLonLat) : GroundSpace(centreLonLat, Crs::cube(), kShape, 0) {}

dvec3 PlanetSpace::directionOf(dvec2 ground) const {
    return cube::directionOf(ground);
}

dvec2 PlanetSpace::groundOf(const dvec3& direction) const {
    return cube::groundOf(direction);
}

/// There is a chart for every few degrees, and one for each pole.
dmat3 PlanetSpace::chartAround(const dvec3& direction) const {
    constexpr double kStepDegrees = 5;
    const dvec2 centre = kStepDegrees * glm::round(lonLatFromDirection(direction) / kStepDegrees);
    return eastNorthUp({std::abs(centre.y) == 90 ? 0 : centre.x, centre.y});
}

glm::dmat2 PlanetSpace::metresPerUnit(dvec2 ground) const {
    return cube::metresPerUnit(ground);
}

void PlanetSpace::levelGradients(std::span<const dvec2> lattice, std::span<vec2> gradients) const {
    constexpr double kEvenMetres = 4096;  // Across this, the stretch changes by less than a thousandth.
    const bool even = glm::distance(lattice.front(), lattice.back()) < kEvenMetres;
    glm::dmat2 unitsPerMetre(1);
    for (size_t index = 0; index < lattice.size(); ++index) {
        if (index == 0 || !even) unitsPerMetre = glm::inverse(metresPerUnit(lattice[index]));
        gradients[index] = unitsPerMetre * dvec2(gradients[index]);
    }
}

dvec2 PlanetSpace::trueNorthAt(dvec2 ground) const {
    return eastNorthUp(lonLatFromGround(ground))[1] * cube::frameAt(ground);
}

double PlanetSpace::rulingLatitudeDegrees(dvec2 lonLat) const {
    return lonLat.y;
}

std::vector<Box2> PlanetSpace::boxesUnder(const Box2& box, const CrsTransform& groundFromCrs) const {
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

std::vector<Area> PlanetSpace::areasOf(const std::vector<Polygon>& polygons) const {
    std::vector<Area> areas;
    for (int face = 0; face < cube::kFaces; ++face) {
        if (Area area(onFace(polygons, face)); area.bounds().overlaps(cube::faceBox(face)))
            areas.push_back(std::move(area));
    }
    return areas;
}

std::vector<Area> PlanetSpace::circlesAt(dvec2 ground, double radiusMetres) const {
    std::vector<Area> areas;
    for (int face = 0; face < cube::kFaces; ++face) {
        const dvec2 centre = cube::groundOn(face, cube::directionOf(ground));
        if (isFinite(centre) && cube::faceBox(face).distanceTo(centre) < 2 * radiusMetres)
            areas.emplace_back(centre, radiusMetres, cube::metresPerUnit(centre));
    }
    return areas;
}

// The noise is solid, and the globe cuts through it, so it knows nothing of faces.
float PlanetSpace::noiseAt(dvec2 ground, uint32_t seed, const Fractal& fractal) const {
    return fbm(kEarthRadiusMetres * directionOf(ground), seed, fractal);
}

std::vector<float> PlanetSpace::noiseAt(std::span<const dvec2> points, uint32_t seed, const Fractal& fractal,
                                        double spacingMetres) const {
    if (fractal.wavelength <= spacingMetres) return std::vector<float>(points.size(), 0);
    return fbmOf(onGlobe(points), seed, fractal, spacingMetres);
}

std::vector<dvec3> onGlobe(std::span<const dvec2> points) {
    std::vector<dvec3> places(points.size());
    std::ranges::transform(points, places.begin(),
                           [](dvec2 point) { return kEarthRadiusMetres * cube::directionOf(point); });
    return places;
}

}  // namespace verdure
