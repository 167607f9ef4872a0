#include "render/scene/land/dem_file.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/scene/scene.hpp"

namespace verdure {
namespace {

constexpr float kHighestSummitMetres = 8850;
constexpr std::array kMetresPerHeightUnit{1.0, 0.3048, 1200.0 / 3937, 0.1, 0.01};

std::vector<float> distinctHeights(const RasterFile& dem) {
    std::vector<float> heights = dem.sample().values();
    std::erase_if(heights, [](float height) { return !(std::abs(height) < 1e6F); });
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
}

std::string_view remedyFor(const RasterFile& dem, float highest) {
    const bool couldBeFeet = highest * 0.3048F <= kHighestSummitMetres;
    if (dem.reading().encoding) return "try the other --dem-encoding";
    if (!dem.hasGeoreference()) {
        return couldBeFeet
                   ? "for a plain heightmap give --size METRES --height-range LO,HI, or for feet --z-unit ft"
                   : "for a plain heightmap give --size METRES --height-range LO,HI";
    }
    return couldBeFeet ? "if they are feet give --z-unit ft, or if decimetres --z-unit dm"
                       : "give --z-unit dm or cm, or for a heightmap --height-range LO,HI";
}

/// A code for nodata is one value or two, whereas a mountain is many.
void checkHeightsAreMetres(const RasterFile& dem) {
    const std::vector<float> heights = distinctHeights(dem);
    const auto impossible = std::ranges::count_if(heights, [&](float height) {
        return height > kHighestSummitMetres || (dem.reading().encoding && height < kElevationRange.low);
    });
    if (impossible == 0 || (impossible < 3 && impossible < std::ssize(heights))) return;
    throw InputError(
        fmt::format("{}: its heights run from {:.0f} to {:.0f}, which cannot be metres on Earth; {}",
                    dem.path().string(), heights.front(), heights.back(), remedyFor(dem, heights.back())));
}

dvec2 readHeightRange(const JsonReader& array) {
    const std::vector<JsonReader> ends = array.items(2, 2);
    const dvec2 range(ends[0].number(kHeightRangeMetres), ends[1].number(kHeightRangeMetres));
    if (range.y <= range.x) array.fail("give the height of black, then the greater height of white");
    return range;
}

}  // namespace

const std::vector<std::string>& heightUnitNames() {
    static const std::vector<std::string> kNames{"m", "ft", "us-ft", "dm", "cm"};
    return kNames;
}

const std::vector<std::string>& rgbEncodingNames() {
    static const std::vector<std::string> kNames{"terrarium", "terrain-rgb"};
    return kNames;
}

RasterElevation readRasterElevation(const JsonReader& elevation) {
    elevation.allowOnly({"file", "band", "z_unit", "nodata", "encoding", "size_m", "height_range_m"});
    RasterElevation dem{elevation.at("file").text(), {.content = RasterContent::Heights}};
    if (dem.file.empty()) elevation.at("file").fail("it is empty");
    RasterReading& reading = dem.reading;
    if (const auto band = elevation.find("band")) reading.band = static_cast<int>(band->integer({1, 65535}));
    if (const auto unit = elevation.find("z_unit"))
        reading.metresPerUnit = kMetresPerHeightUnit.at(unit->choice(heightUnitNames()));
    if (const auto nodata = elevation.find("nodata")) reading.nodata = nodata->number({-1e39, 1e39});
    if (const auto encoding = elevation.find("encoding"))
        reading.encoding = static_cast<RgbEncoding>(encoding->choice(rgbEncodingNames()));
    if (const auto size = elevation.find("size_m")) reading.sizeMetres = size->number({1, kMaxSceneMetres});
    if (const auto range = elevation.find("height_range_m"))
        reading.blackAndWhiteMetres = readHeightRange(*range);

    const std::array scales{reading.metresPerUnit.has_value(), reading.encoding.has_value(),
                            reading.blackAndWhiteMetres.has_value()};
    if (std::ranges::count(scales, true) > 1)
        elevation.fail("give only one of: z_unit, encoding, height_range_m");
    if (reading.band && reading.encoding) elevation.fail("an encoding takes three bands, so give no band");
    return dem;
}

std::unique_ptr<RasterFile> openDem(const std::filesystem::path& path, const RasterReading& reading) {
    auto dem = std::make_unique<RasterFile>(path, kElevationRange, reading);
    const bool vouchedFor = reading.metresPerUnit == 1.0 || reading.blackAndWhiteMetres;
    if (!vouchedFor) checkHeightsAreMetres(*dem);
    return dem;
}

std::optional<float> likelyNodata(const RasterFile& dem) {
    constexpr float kGapMetres = 100;
    constexpr size_t kFewestHeights = 16;  // Fewer may be made-up plateaus.
    std::vector<float> heights = distinctHeights(dem);
    std::erase_if(heights, [](float height) { return height < kElevationRange.low; });
    if (heights.size() < kFewestHeights || heights[0] > 0) return std::nullopt;
    // The deepest samples of a sea floor are sparse too, but then so are the next ones.
    const float gap = heights[1] - heights[0];
    if (gap < kGapMetres || gap < 10 * (heights[4] - heights[1])) return std::nullopt;
    return heights[0];
}

}  // namespace verdure
