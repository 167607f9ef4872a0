#include "render/scene/land/water_shares.hpp"

#include "render/scene/land/class_blocks.hpp"

namespace verdure {

namespace {

bool liesBelowZero(const GroundRaster& elevation, const GroundRaster& classes, ivec2 cell, int level) {
    const dvec2 pixel = (dvec2(cell) + 0.5) * std::ldexp(1.0, level);
    const dvec2 ground = classes.groundOf({pixel.x, glm::clamp(pixel.y, 0.5, classes.file().size().y - 0.5)});
    return elevation.smooth({&ground, 1}, std::ldexp(classes.cellMetres(), level)).front() < 0;
}

}  // namespace

WaterShares classWater(const GroundRaster& classes, const Legend& legend, const GroundRaster* seaFloor) {
    return [&classes, &legend, seaFloor](RasterPyramid::Key key, int marginCells) {
        const ClassSamples samples(classes.file(), legend, key, marginCells);
        const ivec2 first = ivec2(key.x, key.y) * kClassBlockCells - marginCells;
        Grid<float> shares(samples.size(), 0);
        for (int y = 0; y < shares.height(); ++y) {
            for (int x = 0; x < shares.width(); ++x) {
                float unclassed = 0;
                samples.inCell(x, y, [&](int index, float share) {
                    if (index < 0) unclassed += share;
                    if (index >= 0 && legend.classes[index].water) shares.at(x, y) += share;
                });
                if (unclassed > 0 && seaFloor != nullptr &&
                    liesBelowZero(*seaFloor, classes, first + ivec2(x, y), key.level))
                    shares.at(x, y) += unclassed;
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
