#include "render/core/cache.hpp"

#include <atomic>
#include <future>
#include <latch>
#include <thread>

#include "tests/support/catch.hpp"

namespace verdure {
namespace {

struct Megabyte {
    int value;
    static size_t bytes() { return 1'000'000; }
};
using Megabytes = Cache<int, Megabyte>;

/// Whether the cache had to make the value.
bool misses(Megabytes& cache, int key) {
    bool made = false;
    cache.get(key, [&] {
        made = true;
        return Megabyte{key};
    });
    return made;
}

void awaitWaiters(const MemoryBudget& budget, uint64_t count) {
    while (budget.report().caches.at("test").waits < count) std::this_thread::yield();
}

}  // namespace

TEST_CASE(
    "Caches that share a budget drop the oldest value that was not used since, in any of them, and count "
    "it") {
    MemoryBudget budget(2'500'000);
    Megabytes first("first", budget);
    Megabytes second("second", budget);
    CHECK(misses(first, 1));
    CHECK(misses(second, 2));
    CHECK_FALSE(misses(first, 1));
    CHECK(misses(first, 3));
    CHECK_FALSE(misses(first, 1));
    const auto caches = budget.report().caches;
    CHECK(caches.at("first").hits == 2);
    CHECK(caches.at("second").evictions == 1);
    CHECK(caches.at("second").bytes == 0);
    CHECK(caches.at("first").bytes <= 2'500'000);
    CHECK(misses(second, 2));
}

TEST_CASE("A value that is still held is found, though the budget is spent") {
    MemoryBudget budget(0);
    Megabytes cache("test", budget);
    auto held = cache.get(7, [] { return Megabyte{49}; });
    budget.trim();
    CHECK_FALSE(misses(cache, 7));
    held.reset();
    budget.trim();
    CHECK(budget.report().caches.at("test").bytes == 0);
    CHECK(misses(cache, 7));
}

TEST_CASE("A value that was used lately is dropped too, if all the others are held") {
    MemoryBudget budget(3'500'000);
    Megabytes cache("test", budget);
    const auto make = [] { return Megabyte{}; };
    const std::array held{cache.get(1, make), cache.get(2, make)};
    CHECK(misses(cache, 3));
    CHECK_FALSE(misses(cache, 3));
    budget.setLimit(2'500'000);
    CHECK(budget.report().caches.at("test").evictions == 1);
}

TEST_CASE("A reservation takes its room from the caches, and a cache that goes gives its room back") {
    MemoryBudget budget(3'500'000);
    auto cache = std::make_unique<Megabytes>("test", budget);
    for (const int key : {1, 2, 3}) misses(*cache, key);
    {
        const Reservation frame("frames", 2'000'000, budget);
        CHECK(budget.report().reservedBytes.at("frames") == 2'000'000);
        CHECK(budget.report().caches.at("test").evictions == 2);
    }
    CHECK(budget.report().reservedBytes.at("frames") == 0);
    CHECK_FALSE(misses(*cache, 3));
    cache.reset();
    CHECK(budget.report().caches.at("test").bytes == 0);
}

TEST_CASE("Threads that miss the same key do the work once, even with no budget") {
    MemoryBudget budget(0);
    Megabytes cache("test", budget);
    std::atomic<int> made = 0;
    const auto make = [&] {
        awaitWaiters(budget, 3);
        return Megabyte{++made};
    };
    std::array<std::future<int>, 4> values;
    for (auto& value : values)
        value = std::async(std::launch::async, [&] { return cache.get(1, make)->value; });
    for (auto& value : values) CHECK(value.get() == 1);
}

TEST_CASE("A thread that waits for a value keeps its own deadline, and does not share its maker's failure") {
    MemoryBudget budget(0);
    Megabytes cache("test", budget);
    std::latch started(1);
    auto failing = std::async(std::launch::async, [&] {
        cache.get(1, [&]() -> Megabyte {
            started.count_down();
            awaitWaiters(budget, 2);
            throw InputError("broken");
        });
    });
    started.wait();
    const auto make = [] { return Megabyte{5}; };
    CHECK_THROWS_AS(cache.get(1, make, Deadline::after(0)), DeadlineError);
    CHECK(cache.get(1, make)->value == 5);
    CHECK_THROWS_AS(failing.get(), InputError);
}

TEST_CASE("Threads may share a cache that overflows") {
    MemoryBudget budget(3'500'000);
    Megabytes cache("test", budget);
    std::atomic<int> right = 0;
    const auto use = [&] {
        for (int turn = 0; turn < 2000; ++turn) {
            const int key = turn % 7;
            if (cache.get(key, [&] { return Megabyte{key}; })->value == key) ++right;
        }
    };
    { const std::array threads{std::jthread(use), std::jthread(use), std::jthread(use)}; }
    CHECK(right == 6000);
}

}  // namespace verdure
