#pragma once

#include <fmt/core.h>

#include "render/core/files.hpp"
#include "tests/support/geotiff.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {

/// A folder for a scene's rasters, all on one grid, whose values are functions of metres from its centre.
struct SceneFolder : TemporaryFolder {
    void write(const std::string& name, const std::function<double(dvec2)>& valueAt) const {
        writeGeoTiff(*this / name, grid, [&](dvec2 at) { return valueAt(at - grid.bounds().centre()); });
    }

    /// With "classes.tif", and any more members of the scene's file.
    std::shared_ptr<const Scene> classed(const std::string& legend, const std::string& more = "") const {
        return sceneOf(fmt::format(R"("landcover": {{"file": "classes.tif", "legend": "{}"}}{}{})", legend,
                                   more.empty() ? "" : ", ", more),
                       path());
    }

    /// On its zone's central meridian, so that its axes are those of the ground space.
    RasterGrid grid{.southWest = {499'040, 5'100'000}};
};

/// `steps` + 1 points, from one end to the other.
inline std::vector<dvec2> pointsAlong(dvec2 from, dvec2 to, int steps) {
    std::vector<dvec2> points;
    for (int step = 0; step <= steps; ++step) points.push_back(glm::mix(from, to, 1.0 * step / steps));
    return points;
}

inline const std::string kDem = R"("elevation": {"file": "dem.tif"})";

/// Classes of the NLCD.
constexpr double kWater = 11;
constexpr double kIce = 12;
constexpr double kBarren = 31;
constexpr double kBroadleaves = 41;
constexpr double kConifers = 42;
constexpr double kMixedForest = 43;
constexpr double kPasture = 81;

}  // namespace verdure::test
