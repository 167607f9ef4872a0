#include "render/drafting/ground_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/nodata_list.hpp"
#include "render/request/values.hpp"
#include "render/scene/land/dem_file.hpp"
#include "render/scene/land/imagery.hpp"

namespace verdure {
namespace {

double sizeMetresOf(const DataFlags& flags) {
    return Argument{"size", flags.size}.number({1, kMaxSceneMetres});
}

std::vector<double> heightRangeOf(const std::string& text) {
    const Argument argument{"height-range", text};
    std::vector<double> ends = argument.numbers(2, 2, "LO,HI");
    if (ends[0] >= kHeightRangeMetres.low && ends[0] < ends[1] && ends[1] <= kHeightRangeMetres.high)
        return ends;
    argument.failExpecting(fmt::format("the metres of black, then the greater metres of white, from {} to {}",
                                       kHeightRangeMetres.low, kHeightRangeMetres.high));
}

void checkDemFlagsAgree(const DataFlags& flags) {
    const GroundFlags& dem = flags.ground;
    if (flags.dem.empty() && dem.describeDem()) {
        throw InputError(
            "--dem-band, --z-unit, --nodata, --dem-encoding and --height-range describe a --dem, "
            "and none is given");
    }
    if (std::ranges::count(std::array{dem.zUnit, dem.encoding, dem.heightRange}, "") < 2)
        throw InputError(
            "--z-unit, --dem-encoding and --height-range each give the heights' scale; give one");
    if (!dem.band.empty() && !dem.encoding.empty())
        throw InputError("--dem-encoding takes three bands, so give no --dem-band");
}

OrderedJson typedKeys(const DataFlags& flags) {
    const GroundFlags& dem = flags.ground;
    const auto chosen = [](const Argument& argument, const std::vector<std::string>& names) {
        return names[argument.choice(names)];
    };
    OrderedJson keys{{"file", flags.dem}};
    if (!dem.band.empty()) keys["band"] = Argument{"dem-band", dem.band}.integer({1, 65535});
    if (!dem.zUnit.empty()) keys["z_unit"] = chosen({"z-unit", dem.zUnit}, heightUnitNames());
    if (!dem.nodata.empty()) keys["nodata"] = nodataOf("nodata", dem.nodata);
    if (lowerCase(dem.nodata) == "none") keys["keep_spikes"] = true;
    if (!dem.encoding.empty()) keys["encoding"] = chosen({"dem-encoding", dem.encoding}, rgbEncodingNames());
    if (!dem.heightRange.empty()) keys["height_range_m"] = heightRangeOf(dem.heightRange);
    return keys;
}

void stateUnit(const DataFlags& flags, const RasterFile& dem, const GroundDraft& draft) {
    const RasterReading& reading = dem.reading();
    if (const std::optional<dvec2> range = reading.blackAndWhiteMetres)
        draft.assumptions.push_back(
            fmt::format("the heightmap's black is {} m, and its white {} m", range->x, range->y));
    if (reading.metresPerUnit || reading.encoding || reading.blackAndWhiteMetres || dem.declaresUnit())
        return;
    checkUnitIsClear(flags, dem, "--z-unit");
    draft.json["elevation"]["z_unit"] = "m";
    draft.assumptions.push_back(
        fmt::format("heights are metres, since the DEM gives no unit; --z-unit ft {}changes that",
                    dem.hasGeoreference() ? "" : "or --height-range "));
}

void stateNodata(const RasterFile& dem, const GroundDraft& draft) {
    const OrderedJson::json_pointer level("/water/level_m");
    const std::vector<double> codes = likelyNodata(
        dem, draft.json.contains(level) ? std::optional(draft.json[level].get<double>()) : std::nullopt);
    draft.json["elevation"]["nodata"] = codes;
    if (codes.empty()) return;
    draft.assumptions.push_back(fmt::format(
        "cells of {} are voids, since they lie far below all others; --nodata none keeps them{}",
        fmt::join(codes, " and "), codes == std::vector{0.0} ? ", and --water-level 0 makes them sea" : ""));
}

void explainCells(const DataFlags& flags, const RasterFile& dem, std::vector<std::string>& assumptions) {
    if (dem.bands() > 1 && !dem.reading().band && !dem.reading().encoding && flags.ground.heightRange.empty())
        assumptions.push_back(
            fmt::format("heights are band 1 of {}; --dem-band chooses another", dem.bands()));
    if (!dem.hasGeoreference() && flags.size.empty())
        assumptions.emplace_back(
            "the DEM has no georeference, so its cells are 1 m wide; --size changes that");
    constexpr float kVisibleStepMetres = 0.1F;
    if (dem.roundingStep() >= kVisibleStepMetres) {
        assumptions.push_back(fmt::format(
            "heights come in steps of {:.3g} m, and are smoothed by under half a step", dem.roundingStep()));
    }
}

void stateDem(const DataFlags& flags, const GroundDraft& draft) {
    OrderedJson& keys = draft.json["elevation"] = typedKeys(flags);
    RasterReading reading = readRasterElevation(JsonReader::parse(jsonText(keys), flags.dem)).reading;
    if (!reading.nodata) reading.nodata.emplace();
    const std::unique_ptr<RasterFile> dem = openDem(flags.dem, reading, std::nullopt);
    const RasterSummary summary(*dem);  // Refuses a file that is all void, or cut short.
    keys["file"] = draft.fromSceneFolder(flags.dem);
    if (!flags.size.empty() && !dem->hasGeoreference()) keys["size_m"] = sizeMetresOf(flags);
    stateUnit(flags, *dem, draft);
    explainCells(flags, *dem, draft.assumptions);
    if (flags.ground.nodata.empty() && flags.ground.heightRange.empty()) stateNodata(*dem, draft);
}

void stateImagery(const DataFlags& flags, const GroundDraft& draft) {
    const std::unique_ptr<RasterFile> photo = openPhoto(flags.ground.imagery);
    const RasterSummary summary(*photo);
    draft.json["imagery"]["file"] = draft.fromSceneFolder(flags.ground.imagery);
    if (photo->alphaIsInfrared())
        draft.assumptions.emplace_back(
            "the imagery's last band is tagged as alpha, but holds a picture such as infrared, and is not "
            "used");
    if (photo->hasGeoreference()) return;
    if (flags.firstFile() != flags.ground.imagery) {
        draft.assumptions.emplace_back("the imagery has no georeference, so it is stretched over the scene");
    } else if (flags.size.empty()) {
        draft.assumptions.emplace_back(
            "the imagery has no georeference, so its pixels are 1 m wide; --size changes that");
    } else {
        draft.json["imagery"]["size_m"] = sizeMetresOf(flags);
    }
}

}  // namespace

std::vector<double> nodataOf(const std::string& flag, const std::string& text) {
    if (lowerCase(text) == "none" || lowerCase(text) == "nan") return {};
    return Argument{flag, text}.numbers(1, kMostNodataValues, "V,... or none");
}

void checkUnitIsClear(const DataFlags& flags, const RasterFile& heights, std::string_view unitFlag) {
    const std::optional<Crs> crs = heights.crs() ? heights.crs() : Crs::fromDefinition(flags.crs);
    if (!heights.hasGeoreference() || !crs || !crs->inFeet()) return;
    const float highest = RasterSummary(heights).high;
    throw InputError(
        fmt::format("{0}: its CRS is in feet, and its heights have no unit; give {1} ft if they reach "
                    "{2:.0f} m, or {1} m if they reach {3:.0f} m",
                    heights.path().string(), unitFlag, 0.3048 * highest, highest));
}

void stateGround(const DataFlags& flags, const GroundDraft& draft) {
    checkDemFlagsAgree(flags);
    if (!flags.dem.empty()) stateDem(flags, draft);
    if (!flags.ground.imagery.empty()) stateImagery(flags, draft);
    if (!flags.ground.clumps.empty())
        draft.json["clumps"]["file"] = draft.fromSceneFolder(flags.ground.clumps);
    const auto isSized = [&](const char* key) {
        return draft.json.contains(key) && draft.json[key].contains("size_m");
    };
    if (!flags.size.empty() && flags.grassMap.empty() && !isSized("elevation") && !isSized("imagery"))
        throw InputError("--size is that of a --grass-map, or of a --dem or --imagery with no georeference");
}

bool leavesPhotoBare(const DataFlags& flags, std::vector<std::string>& assumptions) {
    if (flags.ground.imagery.empty() || !flags.species.empty() || !(flags.cover + flags.landCover).empty())
        return false;
    assumptions.emplace_back("no trees are made up on the imagery; --species or data on trees add them");
    return true;
}

}  // namespace verdure
