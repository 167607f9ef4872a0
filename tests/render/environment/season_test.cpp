#include "render/environment/season.hpp"

#include "tests/support/catch.hpp"

namespace verdure {
namespace {

constexpr int kMidJanuary = 14, kEarlyMay = 124, kMidJuly = 195, kMidOctober = 290;

double changeBetween(const Season& a, const Season& b) {
    return std::max({std::abs(a.freshness - b.freshness), std::abs(a.autumn - b.autumn),
                     std::abs(a.leafless - b.leafless), std::abs(a.dormancy - b.dormancy),
                     std::abs(a.snow - b.snow)});
}

}  // namespace

TEST_CASE("A temperate year goes from bare through fresh and green to turned") {
    CHECK(changeBetween(seasonOn(kMidJanuary, 47), namedSeason(SeasonName::Winter)) < 0.01);
    CHECK(changeBetween(seasonOn(kEarlyMay, 47), namedSeason(SeasonName::Spring)) < 0.01);
    CHECK(changeBetween(seasonOn(kMidJuly, 47), namedSeason(SeasonName::Summer)) < 0.01);
    CHECK(changeBetween(seasonOn(kMidOctober, 47), namedSeason(SeasonName::Autumn)) < 0.2);
}

TEST_CASE("The south is half a year from the north, and the tropics have no winter") {
    CHECK(seasonOn(kMidJuly, -47).leafless == 1);
    CHECK(seasonOn(kMidJanuary, -47).leafless == 0);
    CHECK(changeBetween(seasonOn(kMidJanuary, 10), {}) == 0);
}

TEST_CASE("No day of the year jumps, New Year's Day included") {
    const double latitude = GENERATE(-50.0, 30.0, 45.0, 80.0);
    for (int day = 0; day < 365; ++day) {
        REQUIRE(changeBetween(seasonOn(day, latitude), seasonOn((day + 1) % 365, latitude)) < 0.1);
    }
}

}  // namespace verdure
