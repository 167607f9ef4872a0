#include "render/core/image.hpp"

#include <array>
#include <cmath>

namespace verdure {

// Both curves are those of IEC 61966-2-1.
float linearFromSrgb(uint8_t encoded) {
    static const std::array<float, 256> kTable = [] {
        std::array<float, 256> table{};
        for (size_t code = 0; code < table.size(); ++code) {
            const float unit = static_cast<float>(code) / 255;
            table[code] = unit <= 0.04045F ? unit / 12.92F : std::pow((unit + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return kTable[encoded];
}

uint8_t srgbFromLinear(float linear) {
    const float unit = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return static_cast<uint8_t>(std::lround(saturate(unit) * 255));
}

}  // namespace verdure
