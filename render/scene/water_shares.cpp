#include "render/scene/water_shares.hpp"

#include "render/scene/class_blocks.hpp"

namespace verdure {

WaterShares classWater(const RasterFile& classes, const Legend& legend) {
    return [&](RasterPyramid::Key key, int marginCells) {
        const ClassSamples samples(classes, legend, key, marginCells);
        Grid<float> shares(samples.size(), 0);
        for (int y = 0; y < shares.height(); ++y) {
            for (int x = 0; x < shares.width(); ++x) {
                samples.inCell(x, y, [&](int index, float share) {
                    if (index >= 0 && legend.classes[index].water) shares.at(x, y) += share;
                });
            }
        }
        return shares;
    };
}

WaterShares flatWater(const RasterFile& dem, double levelMetres) {
    constexpr float kSlackMetres = 1.5F;
    return [&dem, level = static_cast<float>(levelMetres)](RasterPyramid::Key key, int marginCells) {
        Grid<float> shares(ivec2(kClassBlockCells + 2 * marginCells), 0);
        const Grid<float> heights =
            dem.pick(key.level, ivec2(key.x, key.y) * kClassBlockCells - marginCells - 1, shares.size() + 2);
        for (int y = 0; y < shares.height(); ++y) {
            for (int x = 0; x < shares.width(); ++x) {
                const float height = heights.at(x + 1, y + 1);
                const bool flat = (height == heights.at(x, y + 1) || height == heights.at(x + 2, y + 1)) &&
                                  (height == heights.at(x + 1, y) || height == heights.at(x + 1, y + 2));
                shares.at(x, y) = flat && height <= level && height >= level - kSlackMetres ? 1 : 0;
            }
        }
        return shares;
    };
}

}  // namespace verdure
