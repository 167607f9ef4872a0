#include "render/scene/land/dem_file.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/statistics.hpp"
#include "render/geo/raster/nodata_list.hpp"
#include "render/scene/scene.hpp"

namespace verdure {
namespace {

constexpr float kHighestSummitMetres = 8850;
constexpr std::array kMetresPerHeightUnit{1.0, 0.3048, 1200.0 / 3937, 0.1, 0.01};

std::vector<float> distinctHeights(const RasterFile& dem) {
    std::vector<float> heights = dem.sample().values();
    std::erase_if(heights, [](float height) { return !(std::abs(height) < 1e6F); });
    return distinctOf(std::move(heights));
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

/// How many of the lowest heights are codes: they are 0 or less, and lie far below all the others.
size_t countLowCodes(const std::vector<float>& heights) {
    constexpr float kGapMetres = 100;
    constexpr size_t kFewestHeights = 16;  // Fewer may be made-up plateaus.
    constexpr size_t kMostCodes = 3;
    if (heights.size() < kFewestHeights) return 0;
    for (size_t codes = kMostCodes; codes > 0; --codes) {
        // The deepest samples of a sea floor are sparse too, but then so are the next ones.
        const float gap = heights[codes] - heights[codes - 1];
        if (heights[codes - 1] <= 0 && gap >= kGapMetres && gap >= 10 * (heights[codes + 3] - heights[codes]))
            return codes;
    }
    return 0;
}

dvec2 readHeightRange(const JsonReader& array) {
    const dvec2 range = array.pair(kHeightRangeMetres);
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
    elevation.allowOnly(
        {"file", "band", "z_unit", "nodata", "keep_spikes", "encoding", "size_m", "height_range_m"});
    RasterElevation dem{elevation.at("file").text(), {.content = RasterContent::Heights}};
    if (dem.file.empty()) elevation.at("file").fail("it is empty");
    RasterReading& reading = dem.reading;
    if (const auto band = elevation.find("band")) reading.band = static_cast<int>(band->integer({1, 65535}));
    if (const auto unit = elevation.find("z_unit"))
        reading.metresPerUnit = kMetresPerHeightUnit.at(unit->choice(heightUnitNames()));
    reading.nodata = readNodata(elevation);
    if (const auto keep = elevation.find("keep_spikes")) reading.keepsSpikes = keep->boolean();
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

std::unique_ptr<RasterFile> openDem(const std::filesystem::path& path, RasterReading reading,
                                    std::optional<double> waterLevelMetres) {
    auto dem = std::make_unique<RasterFile>(path, kElevationRange, reading);
    if (reading.blackAndWhiteMetres) return dem;
    if (reading.metresPerUnit != 1.0) checkHeightsAreMetres(*dem);
    if (reading.nodata) return dem;
    reading.nodata = likelyNodata(*dem, waterLevelMetres);
    // With no other code beside it, 0 may be a sea under cliffs, and only the scene's author can tell.
    if (reading.nodata->empty() || *reading.nodata == std::vector{0.0}) return dem;
    return std::make_unique<RasterFile>(path, kElevationRange, reading);
}

std::vector<double> likelyNodata(const RasterFile& dem, std::optional<double> waterLevelMetres) {
    constexpr double kNearLevelMetres = 5;
    const std::vector<float> sample = dem.sample().values();
    std::vector<float> heights = sample;
    std::erase_if(heights, [](float height) {
        return !(height >= kElevationRange.low && height <= kElevationRange.high);
    });
    heights = distinctOf(std::move(heights));
    heights.resize(countLowCodes(heights));
    std::erase_if(heights, [&](float height) {
        return waterLevelMetres && std::abs(height - *waterLevelMetres) <= kNearLevelMetres;
    });
    std::vector<double> codes;
    codes.reserve(heights.size());
    for (const float height : heights)
        codes.push_back(dem.storedSample().values()[std::ranges::find(sample, height) - sample.begin()]);
    return codes;
}

}  // namespace verdure
