#pragma once

#include "render/gl/device.hpp"
#include "render/places/place.hpp"
#include "render/request/values.hpp"
#include "server/cli/edit_flags.hpp"

namespace verdure::cli {

struct TilesOptions {
    std::string scene;
    PlaceSettings places;
    std::string output;
    std::string zoom;
    std::optional<std::string> bbox;
    std::string format = "png";
    std::string scale = "1";
    std::string maxTiles = "1000000";
    std::optional<std::string> shard;
    bool dryRun = false;
    Arguments view;  ///< Its `crs` is that of the box and the edits.
    EditFlags edits;
    gl::DeviceChoice device;
};

/// Throws InputError for bad input, before the output is touched.
void seedTiles(const TilesOptions& options);

}  // namespace verdure::cli
