#pragma once

#include "tests/support/scene_folder.hpp"

namespace verdure::test {

/// Classes of the IGBP.
constexpr double kIgbpWater = 0;
constexpr double kIgbpNeedleleaf = 1;
constexpr double kIgbpRainforest = 2;
constexpr double kIgbpGrassland = 10;
constexpr double kIgbpBarren = 16;

/// A folder for a planet's rasters, whose values are functions of longitude and latitude.
struct PlanetFolder : TemporaryFolder {
    using Field = std::function<double(dvec2)>;

    std::shared_ptr<const Scene> planet(const Field& heightAt, const Field& classAt) const {
        const RasterGrid globe{"EPSG:4326", {-180, -90}, 2, {180, 90}};
        writeGeoTiff(*this / "dem.tif", globe, heightAt);
        writeGeoTiff(*this / "classes.tif", globe, classAt);
        return sceneOf(R"("surface": "sphere", "elevation": {"file": "dem.tif"},
                          "landcover": {"file": "classes.tif", "legend": "igbp"},
                          "forest": {"cover": {"fraction": 0}, "species": ["oak", "spruce"]})",
                       path());
    }

    /// A low plain of one class.
    std::shared_ptr<const Scene> allOf(double igbpClass) const {
        return planet([](dvec2) { return 20; }, [=](dvec2) { return igbpClass; });
    }
};

inline double ruggedHighlands(dvec2 lonLat) {
    return 3000 + 2000 * std::sin(lonLat.x) * std::cos(lonLat.y);
}

/// Where a cube's map of the globe could tear: an edge, a corner, the date line and a pole.
inline const std::vector<dvec2> kSeamsLonLat{{45, 10}, {45, 35.26439}, {180, -20}, {0, 90}};

}  // namespace verdure::test
