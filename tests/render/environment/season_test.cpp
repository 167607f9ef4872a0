#include "render/environment/season.hpp"

#include "render/regions/atlas.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace verdure::test {
namespace {

constexpr dvec2 kMunich{11.6, 48.1}, kLisbon{-9.1, 38.7}, kInnsbruck{11.4, 47.3}, kSahel{2, 14},
    kManaus{-60, -3};
constexpr dvec2 kPatagonia{-71.5, -46}, kYakutsk{129.7, 62};

double changeBetween(const Season& a, const Season& b) {
    return std::max({std::abs(a.freshness - b.freshness), std::abs(a.autumn - b.autumn),
                     std::abs(a.leafless - b.leafless), std::abs(a.dormancy - b.dormancy)});
}

Climate climateAt(dvec2 lonLat) {
    return RegionBlend(lonLat).setting().climate;
}

Season seasonAt(dvec2 lonLat, std::string_view query, float altitudeMetres = 0) {
    return gpu::seasonOf(climateAt(lonLat), altitudeMetres, calendarOf(requestOf(query)));
}

float snowAt(dvec2 lonLat, std::string_view query, float altitudeMetres = 0) {
    return gpu::snowAt(gpu::snowCoverOf(climateAt(lonLat), calendarOf(requestOf(query))), altitudeMetres);
}

}  // namespace

TEST_CASE("A temperate year goes from bare through fresh and green to turned") {
    CHECK(changeBetween(seasonAt(kMunich, "time=2026-01-15", 500), namedSeason(SeasonName::Winter)) < 0.01);
    CHECK(changeBetween(seasonAt(kMunich, "time=2026-05-12", 500), namedSeason(SeasonName::Spring)) < 0.01);
    CHECK(changeBetween(seasonAt(kMunich, "time=2026-07-15", 500), namedSeason(SeasonName::Summer)) < 0.01);
    CHECK(changeBetween(seasonAt(kMunich, "time=2026-10-18", 500), namedSeason(SeasonName::Autumn)) < 0.2);
}

TEST_CASE("The south is half a year from the north, and the rainforest has no season") {
    CHECK(seasonAt(kPatagonia, "time=2026-07-15").leafless == 1);
    CHECK(seasonAt(kPatagonia, "time=2026-01-15").leafless == 0);
    CHECK(seasonAt(kPatagonia, "").leafless == 0);
    for (const char* query : {"time=2026-01-15", "time=2026-07-15", "season=winter"})
        CHECK(changeBetween(seasonAt(kManaus, query), {}) < 0.1);
}

TEST_CASE("Leaves come later where it is colder") {
    CHECK(seasonAt(kMunich, "time=2026-05-05", 200).leafless == 0);
    CHECK(seasonAt(kMunich, "time=2026-05-05", 1700).leafless > 0.9);
    CHECK(seasonAt(kYakutsk, "time=2026-05-05").leafless > 0.9);
}

TEST_CASE("Grass turns to straw in the dry season, and stays green through a mild winter") {
    CHECK(seasonAt(kLisbon, "time=2026-01-15").dormancy < 0.1);
    CHECK(seasonAt(kLisbon, "time=2026-08-01").dormancy > 0.9);
    CHECK(seasonAt(kSahel, "time=2026-02-01").dormancy > 0.9);
    CHECK(seasonAt(kSahel, "time=2026-02-01").leafless > 0.5);
    CHECK(changeBetween(seasonAt(kSahel, "time=2026-08-15"), {}) == 0);
}

TEST_CASE("Snow follows the climate, the altitude and the date, unless the request gives it") {
    CHECK(snowAt(kLisbon, "time=2026-01-15") == 0);
    CHECK(snowAt(kLisbon, "season=winter") == 0);
    CHECK(snowAt(kYakutsk, "time=2026-01-15") > 0.9);
    CHECK(snowAt(kInnsbruck, "time=2026-04-20", 600) == 0);
    CHECK(snowAt(kInnsbruck, "time=2026-04-20", 2200) == 1);
    CHECK(snowAt(kInnsbruck, "time=2026-08-01", 2200) == 0);
    CHECK(snowAt(kLisbon, "time=2026-07-15&snow=0.8") == 0.8F);
    CHECK(snowAt(kYakutsk, "time=2026-01-15&snow=0", 2000) == 0);
}

TEST_CASE("No day of the year jumps, New Year's Day included") {
    const Climate climate = climateAt(GENERATE(kMunich, kLisbon, kSahel, kPatagonia, kYakutsk));
    const auto seasonOn = [&](int day) {
        const auto number = static_cast<float>(day);
        return gpu::seasonOf(climate, 300, {.northDay = number, .southDay = number});
    };
    for (int day = 0; day < 365; ++day)
        REQUIRE(changeBetween(seasonOn(day), seasonOn((day + 1) % 365)) < 0.1);
}

}  // namespace verdure::test
