// The part of a drafted scene that comes from the DEM's flags, imagery and clumps.
#pragma once

#include <functional>

#include "render/drafting/data_flags.hpp"
#include "render/geo/raster/raster_file.hpp"
#include "render/output/codec/json_text.hpp"

namespace verdure {

struct GroundDraft {
    OrderedJson& json;
    std::vector<std::string>& assumptions;
    std::function<std::string(const std::string&)> fromSceneFolder;
};

/// Opens each file as typed, so that an InputError names the user's path and flag.
void stateGround(const DataFlags& flags, const GroundDraft& draft);

/// The values of a flag such as --nodata, which takes numbers between commas or `none`.
std::vector<double> nodataOf(const std::string& flag, const std::string& text);

/// Throws InputError, naming `unitFlag`, if heights that have no unit lie in a CRS of feet. They may be in
/// either.
void checkUnitIsClear(const DataFlags& flags, const RasterFile& heights, std::string_view unitFlag);

/// Made-up woods would hide what a photo shows. If that rules them out, this says so among the assumptions.
bool leavesPhotoBare(const DataFlags& flags, std::vector<std::string>& assumptions);

}  // namespace verdure
