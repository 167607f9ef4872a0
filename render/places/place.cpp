#include "render/places/place.hpp"

#include <fmt/core.h>

namespace verdure {

std::string Place::name() const {
    const auto text = [](double degrees) {
        std::string digits = fmt::format("{:.5f}", degrees);
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.ends_with('.')) digits.pop_back();
        return digits;
    };
    return fmt::format("@{},{}", text(lonLat.x), text(lonLat.y));
}

Place placeAt(const Argument& argument) {
    constexpr double kStepsPerDegree = 1e5;
    const std::vector<double> degrees = argument.numbers(2, 2, "longitude,latitude");
    if (std::abs(degrees[0]) > 180 || std::abs(degrees[1]) > 90)
        argument.failExpecting("a longitude from -180 to 180, then a latitude from -90 to 90");
    // Adding zero turns -0 into 0.
    return {glm::round(dvec2(degrees[0], degrees[1]) * kStepsPerDegree) / kStepsPerDegree + 0.0};
}

Place placeNamed(const std::string& name) {
    return placeAt({"place", name.substr(1)});
}

}  // namespace verdure
