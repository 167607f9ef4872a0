#include <future>
#include <latch>

#include "render/verdure.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("The library's renderers can be made, and can draw one scene, on two threads at once") {
    const verdure::v1::Scene pine("pine");
    std::latch together(2);
    const auto draw = [&] {
        together.arrive_and_wait();
        return verdure::v1::Renderer().draw(pine, {{"width", "48"}, {"height", "64"}}).rgba;
    };
    auto first = std::async(std::launch::async, draw);
    auto second = std::async(std::launch::async, draw);
    const std::vector<uint8_t> pixels = first.get();
    CHECK(std::ranges::max(pixels) > std::ranges::min(pixels));
    CHECK((pixels == second.get()));
}
