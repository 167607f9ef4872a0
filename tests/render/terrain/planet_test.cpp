#include <set>

#include "render/geo/globe.hpp"
#include "render/terrain/height_field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/planet_folder.hpp"
#include "tests/support/studio.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure::test {
namespace {

double heightAt(const Scene& scene, dvec2 lonLat) {
    return groundHeight(scene, scene.ground->groundFromLonLat(lonLat));
}

/// In a square of 16 hectares.
PlantRows treesAround(const Scene& scene, dvec2 lonLat) {
    const double half = glm::degrees(200 / kEarthRadiusMetres);
    const dvec2 reach(half / std::cos(glm::radians(lonLat.y)), half);
    return plantRowsOf(scene, fmt::format("bbox={},{},{},{}", lonLat.x - reach.x, lonLat.y - reach.y,
                                          lonLat.x + reach.x, lonLat.y + reach.y));
}

std::set<std::string> speciesAround(const Scene& scene, dvec2 lonLat) {
    std::set<std::string> names;
    for (const OrderedJson& row : treesAround(scene, lonLat)) names.insert(row["species"].get<std::string>());
    return names;
}

}  // namespace

TEST_CASE("A planet has relief below its data's resolution, with no step at a seam") {
    const PlanetFolder folder;
    const auto scene = folder.planet(ruggedHighlands, [](dvec2) { return kIgbpBarren; });
    const dvec2 seam = GENERATE(from_range(kSeamsLonLat));
    CAPTURE(seam.x, seam.y);
    const auto heightsRound = [&](double radiusMetres) {
        std::set<double> heights;
        for (int step = 0; step < 24; ++step) {
            const dvec3 offset(std::cos(step * kPi / 12), std::sin(step * kPi / 12), 0);
            const dvec3 direction =
                eastNorthUp(seam) * (offset * radiusMetres + dvec3(0, 0, kEarthRadiusMetres));
            heights.insert(groundHeight(*scene, scene->ground->groundOf(glm::normalize(direction))));
        }
        return *heights.rbegin() - *heights.begin();
    };
    CHECK(heightsRound(5000) > 100);
    CHECK(heightsRound(0.01) < 0.1);
}

TEST_CASE("The sea covers what is below zero, unless the land cover says land") {
    const PlanetFolder folder;
    const auto scene =
        folder.planet([](dvec2 at) { return at.y > 0 ? -100 : 300; },
                      [](dvec2 at) { return at.x > 0 && at.y > 0 ? kIgbpWater : kIgbpBarren; });
    CHECK(heightAt(*scene, {90, 40}) == 0);
    CHECK(heightAt(*scene, {-90, 40}) < -30);
    CHECK(heightAt(*scene, {-90, -40}) > 100);
}

TEST_CASE("A forest is as dense at a face's centre as at its edge and its corner") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpRainforest);
    // Stands vary from place to place, so this counts many squares along one parallel.
    const auto countNear = [&](double longitude, double latitude) {
        double trees = 0;
        for (int step = -20; step < 20; ++step)
            trees += static_cast<double>(treesAround(*scene, {longitude + 0.05 * step, latitude}).size());
        return trees;
    };
    // The cube's units hold 1.42, 1.01 and 1.10 square metres at the three.
    const double centre = countNear(0, 0);
    CHECK(centre > 10'000);
    CHECK(countNear(45, 0) == Approx(centre).epsilon(0.06));
    CHECK(countNear(45, 35.26) == Approx(countNear(0, 35.26)).epsilon(0.06));
}

TEST_CASE("A planet's species fit class and latitude") {
    const PlanetFolder folder;
    const auto scene =
        folder.planet([](dvec2) { return 20; },
                      [](dvec2 at) { return std::abs(at.y) < 20 ? kIgbpRainforest : kIgbpNeedleleaf; });
    const std::set<std::string> tropical = speciesAround(*scene, {10, 2});
    const std::set<std::string> boreal = speciesAround(*scene, {10, 60});
    CHECK_FALSE(tropical.empty());
    CHECK_FALSE(tropical.contains("spruce"));
    CHECK(boreal.contains("spruce"));
    CHECK_FALSE(boreal.contains("palm"));
}

TEST_CASE("A camera in the planet is refused, with the reason") {
    const PlanetFolder folder;
    const auto scene = folder.allOf(kIgbpBarren);
    const auto refusal = [&](std::string_view query) -> std::string {
        return refusalOf([&] { viewOf(*scene, query); }).what();
    };
    CHECK_THAT(refusal("eye=10,20,-5"), mentions("5.0 m under the ground"));
    CHECK_THAT(refusal("eye=10,20,-6371000&eye_above=sea"), mentions("a height from -12000"));
    CHECK_THAT(refusal("target=10,20&pitch=90&distance=6371000"), mentions("under the ground"));
    CHECK_THAT(refusal("eye=10,95"), mentions("eye"));
}

TEST_CASE("A planet is first seen over its location, or over land if that is in the sea") {
    const PlanetFolder folder;
    const auto openingOf = [&](dvec2 island) {
        const auto isLand = [=](dvec2 at) { return glm::distance(at, island) < 25; };
        const auto scene = folder.planet([=](dvec2 at) { return isLand(at) ? 200 : -2000; },
                                         [=](dvec2 at) { return isLand(at) ? kIgbpBarren : kIgbpWater; });
        return scene->ground->lonLatFromGround(viewOf(*scene, "").focus);
    };
    CHECK(glm::distance(openingOf({10, 35}), SceneFile{}.locationLonLat) < 1e-6);
    CHECK(glm::distance(openingOf({-120, -15}), {-120, -15}) < 16);
}

}  // namespace verdure::test
