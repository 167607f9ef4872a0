#include "render/core/parallel.hpp"

#include <atomic>
#include <numeric>
#include <thread>

#include "render/core/deadline.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Parallel work visits each index once") {
    const size_t count = GENERATE(0, 1, 1000);
    std::vector<int> visits(count);
    parallelFor(count, [&](size_t index) { ++visits[index]; });
    CHECK(visits == std::vector<int>(count, 1));
}

TEST_CASE("Results that are made ahead come in order, and none is made on the thread that uses them") {
    std::vector<int> items(25);
    std::iota(items.begin(), items.end(), 0);
    std::vector<int> used;
    parallelInBatches(
        items, [](int item) { return std::pair(item, std::this_thread::get_id()); },
        [&](int item, const auto& made) {
            CHECK(made.first == item);
            CHECK(made.second != std::this_thread::get_id());
            used.push_back(item);
        });
    CHECK(used == items);
}

TEST_CASE("A loop inside another runs to its end though the outer one fails") {
    std::atomic<int> cutShort = 0;
    const auto outer = [&](size_t index) {
        if (index % 8 == 7) throw InputError("broken");
        std::atomic<int> visits = 0;
        parallelFor(200, [&](size_t) {
            ++visits;
            std::this_thread::yield();
        });
        if (visits < 200) ++cutShort;
    };
    for (int round = 0; round < 50; ++round) CHECK_THROWS_AS(parallelFor(64, outer), InputError);
    CHECK(cutShort == 0);
}

TEST_CASE("Parallel work passes on a deadline that has gone by") {
    const auto work = [](size_t index) { (index == 500 ? Deadline::after(-1) : Deadline{}).check(); };
    CHECK_THROWS_AS(parallelFor(1000, work), DeadlineError);
}

}  // namespace verdure
