#include "render/inventory/canopy_file.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/statistics.hpp"
#include "render/inventory/units.hpp"

namespace verdure {
namespace {

/// Lidar puts bare ground a little below 0.
constexpr float kLowestMetres = -10;
/// Whole numbers above this are the usual stand-ins for no data.
constexpr float kHighestValue = 32'000;

/// The values above 0, from all over the raster.
std::vector<float> positiveOf(const Grid<float>& sample) {
    std::vector<float> values = sample.values();
    std::erase_if(values, [](float value) { return !(value > 0 && value <= kHighestValue); });
    return values;
}

/// The codes that products use together, from the lowest group to the highest.
std::vector<std::vector<double>> customaryCodes() {
    const std::string path = "config/rasters/canopy_codes.json";
    std::vector<std::vector<double>> groups;
    for (const JsonReader& group : embeddedJson(path).at("codes").items(1, 100)) {
        groups.emplace_back();
        for (const JsonReader& value : group.at("values").items(1, 100))
            groups.back().push_back(value.number({0, kHighestValue}));
    }
    return groups;
}

/// Up to three whole numbers that are too high for most trees, and stand far apart from the many heights
/// below.
std::vector<double> codesApartFrom(std::vector<float> heights) {
    constexpr size_t kMostCodes = 3;
    constexpr size_t kFewestHeights = 5;
    constexpr float kLowestCode = 90;
    constexpr float kWidestGap = 0.4F;
    const std::vector<float> distinct = distinctOf(std::move(heights));
    for (size_t count = 1; count <= kMostCodes && count + kFewestHeights <= distinct.size(); ++count) {
        const auto lowest = distinct.end() - static_cast<ptrdiff_t>(count);
        if (*lowest < kLowestCode || *lowest != std::round(*lowest)) break;
        if (*(lowest - 1) < kWidestGap * *lowest) return {lowest, distinct.end()};
    }
    return {};
}

/// A customary code is one only if the heights stop well short of it. In decimetres, 255 is a common height.
std::vector<double> likelyCodes(const std::vector<float>& stored) {
    const std::vector<std::vector<double>> groups = customaryCodes();
    const auto isIn = [](const std::vector<double>& group) {
        return [&group](float value) { return std::ranges::count(group, value) > 0; };
    };
    std::vector<float> heights = stored;
    for (const std::vector<double>& group : groups) std::erase_if(heights, isIn(group));
    std::vector<double> codes = codesApartFrom(heights);
    std::erase_if(heights, isIn(codes));
    const float tall = quantileOf(heights, 0.99);
    for (const std::vector<double>& group : groups) {
        if (tall < 0.8 * group.front() && std::ranges::any_of(stored, isIn(group)))
            codes.insert(codes.end(), group.begin(), group.end());
    }
    return codes;
}

/// Few canopies are this tall, and few surveys in feet give their heights in metres.
bool isClearlyInFeet(const RasterFile& file, const std::vector<float>& heights) {
    constexpr float kTallCanopyMetres = 45;
    return file.crs() && file.crs()->inFeet() && tallHeightOf(heights) > kTallCanopyMetres;
}

/// Birds, wires and stray codes stand far above all the trees.
float highestBelievableMetres(const std::vector<float>& heights) {
    constexpr float kLoneGiantMetres = 80;
    return std::clamp(1.5F * quantileOf(heights, 0.99), kLoneGiantMetres, kTallestTreeMetres);
}

}  // namespace

std::unique_ptr<RasterFile> openCanopyFile(const CanopyLayer& layer) {
    RasterReading reading{.nodata = layer.nodata, .nodataIsZero = true};
    const auto open = [&](float highestMetres) {
        return std::make_unique<RasterFile>(layer.file, ValidRange{kLowestMetres, highestMetres}, reading);
    };
    if (!reading.nodata) reading.nodata = likelyCodes(positiveOf(open(kTallestTreeMetres)->storedSample()));
    const std::unique_ptr<RasterFile> file = open(kTallestTreeMetres);
    std::vector<float> heights = positiveOf(file->sample());
    if (const std::optional<LengthUnit> unit = lengthUnitNamed(layer.unit)) {
        reading.metresPerUnit = unit->metres;
    } else if (!file->declaresUnit() && isClearlyInFeet(*file, heights)) {
        reading.metresPerUnit = kFoot.metres;
    }
    if (reading.metresPerUnit) {
        heights = positiveOf(open(kTallestTreeMetres)->sample());
        std::erase_if(heights, [&](float metres) { return metres > kHighestValue * *reading.metresPerUnit; });
    }
    const bool stated = reading.metresPerUnit || file->declaresUnit();
    const std::string doubt = heightUnitDoubt(tallHeightOf(heights), stated, "--canopy-unit ");
    if (!doubt.empty()) throw InputError(fmt::format("{}: {}", layer.file.string(), doubt));
    return open(highestBelievableMetres(heights));
}

}  // namespace verdure
