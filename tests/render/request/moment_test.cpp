#include "render/request/moment.hpp"

#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Times are read as ISO 8601 has them") {
    CHECK(parseMoment("1970-01-02T01:00:05-06:30") == Moment{1, 3605, -390});
    CHECK(parseMoment("1969-12-31") == Moment{.daysSince1970 = -1});
    const auto [typed, meant] = GENERATE(table<std::string, std::string>({
        {"17:30", "17:30"},
        {"9:05-06", "09:05-06:00"},
        {"2024-02-29 17:30", "2024-02-29T17:30"},
        {"2026-07-01T17:30:15.250Z", "2026-07-01T17:30:15+00:00"},
        {"2026-07-01T17:30 02:00", "2026-07-01T17:30+02:00"},
        {"2026-07-01T17:30+0545", "2026-07-01T17:30+05:45"},
        {"17:30-06", "17:30-06:00"},
    }));
    CHECK(formatMoment(parseMoment(typed).value()) == meant);
}

TEST_CASE("What is no real time is refused") {
    CHECK_FALSE(parseMoment(GENERATE("", "noon", "25:00", "12:60", "2026-13-01", "2026-02-29", "01/02/2026",
                                     "2026-07-01T", "2026-07-01T17", "17:30+15:00", "17:30 pm")));
}

TEST_CASE("A date takes its time from another moment, and a time its date") {
    const Moment scene = parseMoment("2026-07-01T09:00+02:00").value();
    CHECK(formatMoment(parseMoment("2026-10-15")->completedBy(scene)) == "2026-10-15T09:00+02:00");
    CHECK(formatMoment(parseMoment("17:30")->completedBy(scene)) == "2026-07-01T17:30");
    CHECK(dayOfYear(parseMoment("2024-12-31")->daysSince1970.value()) == 365);
}

}  // namespace verdure
