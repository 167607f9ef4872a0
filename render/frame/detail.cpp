#include "render/frame/detail.hpp"

namespace verdure {

Detail detailOf(Quality quality) {
    constexpr double kAny = 1e9;
    static constexpr std::array<Detail, 4> kByQuality{{
        {1, 1, 320, 2.5, {2700, 1450, 800, 450, 240}, {2700, 2700}, 4.5, 1.84, 2.0, kAny, 0.6F},
        {2, 1, 200, 1.25, {1700, 950, 540, 320, 150}, {950, 320}, 2.6, 1.09, 1.1, kAny, 1},
        {2, 4, 160, 0.4, {900, 450, 250, 140, 72}, {250, 140}, 1.5, 0.69, 0.8, kAny, 1.4F},
        {2, 8, 128, 0.3, {900, 450, 220, 110, 1}, {0, 0}, 0.2, 0.115, 0.6, 0.1, 2},
    }};
    return kByQuality.at(static_cast<size_t>(quality));
}

}  // namespace verdure
