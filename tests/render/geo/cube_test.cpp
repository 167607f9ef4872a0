#include "render/geo/cube.hpp"

#include "render/geo/globe.hpp"
#include "render/geo/planet_space.hpp"
#include "render/geo/surface.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

/// It is accurate for small angles too, which an arc cosine is not.
double radiansBetween(const dvec3& a, const dvec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

double metresBetween(dvec2 a, dvec2 b) {
    return kEarthRadiusMetres * radiansBetween(cube::directionOf(a), cube::directionOf(b));
}

}  // namespace

TEST_CASE("Every place of the globe is on one face, and comes back from it") {
    const dvec2 lonLat(GENERATE(-180, -135, -45.001, 0, 45, 100, 179.999),
                       GENERATE(-90, -35.26, 0, 45, 89.999));
    const dvec3 direction = directionFromLonLat(lonLat);
    const dvec2 ground = cube::groundOf(direction);
    CHECK(cube::faceBox(cube::faceOf(ground)).grown(1e-6).contains(ground));
    CHECK(kEarthRadiusMetres * radiansBetween(cube::directionOf(ground), direction) < 1e-5);
}

TEST_CASE("A face's coordinates run on over its edges") {
    const int face = GENERATE(range(0, cube::kFaces));
    const dvec2 outwards = GENERATE(dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1));
    const dvec2 beyond = cube::faceBox(face).centre() + (cube::kFaceUnits / 2 + 100) * outwards + 50.0;
    const dvec2 onNeighbour = cube::groundOf(cube::directionOf(beyond));
    CHECK(cube::faceOf(onNeighbour) != face);
    CHECK(glm::distance(cube::groundOn(face, cube::directionOf(onNeighbour)), beyond) < 1e-6);
}

TEST_CASE("The cube's stretch is what a step on the globe measures") {
    const dvec2 ground =
        cube::faceBox(2).centre() + cube::kFaceUnits * GENERATE(dvec2(0), dvec2(0.49, 0), dvec2(0.49, -0.49));
    const dvec2 step = GENERATE(dvec2(1, 0), dvec2(0.6, 0.8), dvec2(-0.8, 0.6));
    CHECK(glm::length(cube::metresPerUnit(ground) * step) ==
          Approx(metresBetween(ground, ground + step)).epsilon(1e-5));
}

TEST_CASE("The sphere is level at its summit, and falls away as the Earth does") {
    const auto space = std::make_shared<PlanetSpace>(dvec2(0));
    const dvec2 summit = space->groundFromLonLat(GENERATE(dvec2(45, 35), dvec2(180, -20), dvec2(0, 90)));
    const SphereSurface sphere(space, summit);
    CHECK(sphere.worldOf(summit, 7).z == Approx(7));
    CHECK(sphere.frameAt(summit)[2].z == Approx(1));

    const dvec2 away = summit + dvec2(30'000, -40'000);
    const double drop = square(metresBetween(summit, away)) / (2 * kEarthRadiusMetres);
    CHECK(sphere.worldOf(away, 0).z == Approx(-drop).epsilon(1e-4));
    const dvec3 back = sphere.groundOf(sphere.worldOf(away, 900));
    CHECK(metresBetween(back, away) < 1e-4);
    CHECK(back.z == Approx(900));
}

}  // namespace verdure
