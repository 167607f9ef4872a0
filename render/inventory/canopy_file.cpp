#include "render/inventory/canopy_file.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/inventory/units.hpp"

namespace verdure {
namespace {

/// Lidar puts bare ground a little below 0.
constexpr float kLowestMetres = -10;
/// Whole numbers above this are the usual stand-ins for no data.
constexpr float kHighestValue = 32'000;

std::vector<float> someHeights(const RasterFile& file) {
    constexpr int kMostAcross = 512;
    int level = 0;
    while (std::max(file.size().x, file.size().y) >> level > kMostAcross) ++level;
    std::vector<float> heights = file.pick(level, {0, 0}, ((file.size() - 1) >> level) + 1).values();
    std::erase_if(heights, [](float value) { return !(value > 0); });
    return heights;
}

}  // namespace

std::unique_ptr<RasterFile> openCanopyFile(const CanopyLayer& layer) {
    RasterReading reading;
    if (const std::optional<LengthUnit> unit = lengthUnitNamed(layer.unit))
        reading.metresPerUnit = unit->metres;
    const RasterFile whole(
        layer.file, {0, static_cast<float>(kHighestValue * reading.metresPerUnit.value_or(1))}, reading);
    const bool stated = reading.metresPerUnit || whole.declaresUnit();
    const std::string doubt = heightUnitDoubt(tallHeightOf(someHeights(whole)), stated, "--canopy-unit ");
    if (!doubt.empty()) throw InputError(fmt::format("{}: {}", layer.file.string(), doubt));
    return std::make_unique<RasterFile>(layer.file, ValidRange{kLowestMetres, kTallestTreeMetres}, reading);
}

}  // namespace verdure
