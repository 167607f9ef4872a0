#pragma once

#include <optional>
#include <string>
#include <vector>

namespace verdure {

struct LengthUnit {
    std::string_view name;
    double metres;
};

constexpr LengthUnit kMetre{"m", 1};
constexpr LengthUnit kCentimetre{"cm", 0.01};
constexpr LengthUnit kFoot{"ft", 0.3048};
constexpr LengthUnit kInch{"in", 0.0254};
constexpr std::string_view kUnitNames = "m, dm, cm, mm, ft or in";

/// No tree is taller, with room to spare.
constexpr float kTallestTreeMetres = 130;

/// By symbol or by word, in any letter case.
std::optional<LengthUnit> lengthUnitNamed(std::string_view name);

/// The height that one in twenty of `heights` exceeds; 0 if there are none.
float tallHeightOf(std::vector<float> heights);

/// Empty if trees of that height, in metres, are believable. Otherwise says what the unit may be, with
/// `flag` before each guess. Few stands are over 75 m, so those must have their unit `stated`.
std::string heightUnitDoubt(float tallHeight, bool stated, std::string_view flag);

}  // namespace verdure
