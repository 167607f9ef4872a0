#include "render/core/cache.hpp"

#include <atomic>

#include "render/core/parallel.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

struct Megabyte {
    int value;
    static size_t bytes() { return 1'000'000; }
};

}  // namespace

TEST_CASE("A cache drops what was used least recently, and counts it") {
    Cache<int, Megabyte> cache(2'500'000);
    std::vector<int> produced;
    for (const int key : {1, 2, 1, 3, 1, 2}) {
        CHECK(cache.get(key, [&] { return Megabyte{produced.emplace_back(key)}; })->value == key);
    }
    CHECK(produced == std::vector{1, 2, 3, 2});
    CHECK(cache.counters().hits == 2);
    CHECK(cache.counters().evictions == 2);
    CHECK(cache.counters().bytes <= 2'500'000);
}

TEST_CASE("A cache with no budget still gives its values") {
    Cache<int, Megabyte> cache(0);
    CHECK(cache.get(7, [] { return Megabyte{49}; })->value == 49);
    CHECK(cache.counters().bytes == 0);
}

TEST_CASE("A value that is still held is found, though the budget is spent") {
    Cache<int, Megabyte> cache(0);
    auto held = cache.get(7, [] { return Megabyte{1}; });
    CHECK(cache.get(7, [] { return Megabyte{2}; })->value == 1);
    held.reset();
    CHECK(cache.get(7, [] { return Megabyte{3}; })->value == 3);
}

TEST_CASE("Threads may share a cache that overflows") {
    Cache<int, Megabyte> cache(3'500'000);
    std::atomic<int> right = 0;
    parallelFor(5000, [&](size_t index) {
        const int key = static_cast<int>(index % 7);
        if (cache.get(key, [&] { return Megabyte{key}; })->value == key) ++right;
    });
    CHECK(right == 5000);
}

}  // namespace verdure
