#include "render/inventory/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "render/core/statistics.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

constexpr LengthUnit kDecimetre{"dm", 0.1};

}  // namespace

std::optional<LengthUnit> lengthUnitNamed(std::string_view name) {
    static const std::map<std::string, LengthUnit> kUnits{
        {"m", kMetre},      {"metres", kMetre},  {"meters", kMetre},    {"metre", kMetre}, {"meter", kMetre},
        {"dm", kDecimetre}, {"cm", kCentimetre}, {"mm", {"mm", 0.001}}, {"ft", kFoot},     {"feet", kFoot},
        {"in", kInch},      {"inch", kInch},     {"inches", kInch}};
    const auto found = kUnits.find(lowerCase(name));
    return found != kUnits.end() ? std::optional(found->second) : std::nullopt;
}

float tallHeightOf(std::vector<float> heights) {
    return quantileOf(std::move(heights), 0.95);
}

std::string heightUnitDoubt(float tallHeight, bool stated, std::string_view flag) {
    constexpr float kTallestUsualMetres = 75;
    if (tallHeight <= (stated ? kTallestTreeMetres : kTallestUsualMetres)) return "";
    const std::string doubt = fmt::format("heights reach {:.0f}, which is too tall for metres", tallHeight);
    if (stated) return fmt::format("heights reach {:.0f} m; check the unit in {}UNIT", tallHeight, flag);
    std::vector<std::string> guesses;
    for (const LengthUnit unit : {kMetre, kFoot, kDecimetre, kCentimetre}) {
        const double metres = tallHeight * unit.metres;
        if (metres >= 3 && metres <= kTallestTreeMetres)
            guesses.push_back(fmt::format("{}{} (for {:.0f} m)", flag, unit.name, metres));
    }
    if (guesses.empty()) return fmt::format("{}; give {}UNIT", doubt, flag);
    return fmt::format("{}; give {}", doubt, fmt::join(guesses, " or "));
}

}  // namespace verdure
