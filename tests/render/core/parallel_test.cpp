#include "render/core/parallel.hpp"

#include "render/core/deadline.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Parallel work visits each index once") {
    const size_t count = GENERATE(0, 1, 1000);
    std::vector<int> visits(count);
    parallelFor(count, [&](size_t index) { ++visits[index]; });
    CHECK(visits == std::vector<int>(count, 1));
}

TEST_CASE("Parallel work lets the calling thread do something else first, which may fail") {
    const std::thread::id caller = std::this_thread::get_id();
    std::vector<int> visits(100);
    std::vector<std::thread::id> firstRanOn;
    const auto visit = [&](size_t index) { ++visits[index]; };
    parallelFor(visits.size(), visit, [&] { firstRanOn.push_back(std::this_thread::get_id()); });
    CHECK(firstRanOn == std::vector{caller});
    CHECK(visits == std::vector<int>(visits.size(), 1));
    CHECK_THROWS_AS(parallelFor(visits.size(), visit, [] { Deadline::after(-1).check(); }), DeadlineError);
}

TEST_CASE("Parallel work passes on a deadline that has gone by") {
    const auto work = [](size_t index) { (index == 500 ? Deadline::after(-1) : Deadline{}).check(); };
    CHECK_THROWS_AS(parallelFor(1000, work), DeadlineError);
}

}  // namespace verdure
