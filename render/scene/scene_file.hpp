// A scene as its JSON file describes it. Opening it fills in what the file leaves to its region. See
// docs/scenes.md.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/geo/raster/raster_reading.hpp"
#include "render/grass/grass_layer.hpp"
#include "render/inventory/settings.hpp"
#include "render/request/request.hpp"
#include "render/scene/fog_settings.hpp"

namespace verdure {

struct LevelElevation {
    double metres = 0;
};

/// Eroded Perlin fBm. Valley floors lie near `lowMetres`, and the highest peaks near `highMetres`.
struct NoiseElevation {
    double lowMetres = 0;
    double highMetres = 300;
    double wavelengthMetres = 4000;  ///< From one large ridge to the next.
    double ridges = 0.5;             ///< 0 gives rolling hills, and 1 sharp crests.
};

/// A made-up planet.
struct Continents {
    double seaShare = 0.62;
};

struct RasterElevation {
    std::filesystem::path file;
    RasterReading reading;
};

struct EvenCover {
    double fraction = 0;
};

/// Woods and clearings from Perlin fBm. No trees stand on cliffs.
struct NoiseCover {
    double fraction = 0.75;    ///< Crown cover inside the woods.
    double woodedShare = 0.7;  ///< Of the land.
    double patchMetres = 700;
    bool regional = false;  ///< Whether the region's belts replace the first two figures.
};

struct RasterCover {
    std::filesystem::path file;
    /// 0.01 for percent, 1 for fractions, and 1/255 for a whole byte. If the scene file says percent, this is
    /// 0 until the scene opens and the raster's values settle it.
    double fractionPerUnit = 0.01;
};

struct SpeciesShare {
    std::string source;  ///< A built-in name, a species file or a plant model.
    double share = 1;    ///< Of the cover, relative to the other shares.
};

struct Forest {
    std::variant<EvenCover, NoiseCover, RasterCover> cover;
    std::vector<SpeciesShare> species;
    bool regional = false;   ///< Whether the file names no species, so that the region's join the list.
    double heightScale = 1;  ///< Multiplies each species' stand height.
    double deadShare = 0.03;
    double undergrowth = 1;  ///< Multiplies the numbers of shrubs, herbs, logs and stones.
    double zonation = 0;     ///< At 1, the species follow each other up the slopes in their listed order.
    std::optional<double> treeLineMetres;  ///< Trees shrink towards it, and noise cover ends there.
};

struct GroundLook {
    std::optional<double> dryness;         ///< 0 is lush turf, and 1 straw and bare soil.
    std::optional<double> snowLineMetres;  ///< In summer.
};

struct LandCoverLayer {
    std::filesystem::path file;
    std::string legend;  ///< A built-in name, or a legend file.
};

struct GrassMapLayer {
    std::filesystem::path file;
    std::optional<double>
        sizeMetres;  ///< Its longer side, about the scene's centre. By default it covers the scene.
};

struct ImageryLayer {
    std::filesystem::path file;
    std::optional<double> sizeMetres;  ///< The longer side of a plain picture that is the only layer.
};

/// One plant at a chosen place.
struct PlacedPlant {
    std::string source;
    dvec2 at{0};                         ///< In the scene's CRS.
    std::optional<double> heightMetres;  ///< By default the species' stand height.
    double openness = 1;                 ///< 0 grew in a stand, 1 in the open.
    std::optional<int> variant;
};

constexpr int kSceneFileVersion = 1;
constexpr size_t kMaxSceneSpecies = 250;
constexpr double kMaxSceneMetres = 4e6;

struct SceneFile {
    std::string source;            ///< What messages call this scene: its path, or a built-in name.
    std::filesystem::path folder;  ///< Where relative paths start.
    std::filesystem::path path;    ///< Empty unless it was read from a file.
    uint64_t textHash = 0;
    std::string upload;  ///< If a server stored it, the folder beside it that holds its data.

    uint32_t seed = 1;
    std::optional<int> year;      ///< That of its data.
    std::string crs;              ///< For rasters that carry none; may be empty.
    dvec2 locationLonLat{0, 45};  ///< Where data with no georeference lie.
    double sizeMetres = 8000;     ///< The side of a scene that has no raster.
    bool curved = false;          ///< Whether it lies on the globe. If its data span that, it is a planet.
    std::string region;           ///< It is empty if the place decides.
    std::string attribution;
    std::optional<dvec2> origin;  ///< See Scene::origin.

    std::variant<LevelElevation, NoiseElevation, RasterElevation, Continents> elevation;
    std::optional<LandCoverLayer> landCover;
    std::optional<GrassMapLayer> grassMap;
    std::optional<ImageryLayer> imagery;
    std::optional<std::filesystem::path> clumpFile;  ///< Its clumps replace the generated ones.
    std::optional<double> waterLevelMetres;
    /// Whether a DEM's voids may be sea, and a sea at the edge of the data goes on to the horizon.
    bool openSea = true;
    Forest forest;
    InventorySettings inventory;
    std::optional<TableLayer> roads;
    std::optional<TableLayer> rivers;
    GroundLook ground;
    FogSettings fog;
    std::vector<GrassLayer> grass = builtInGrassLayers("meadow");
    bool regionalGrass = false;  ///< Whether the file names no grass, so that the region's replaces it.
    std::vector<PlacedPlant> plants;
    /// Whether hills and woods like the data's go on beyond it. If not, bare land does.
    bool scenery = true;

    Request defaults;  ///< Time, wind and weather for every request.
    std::map<std::string, Request> views;
    std::string defaultView;  ///< May be empty.
};

}  // namespace verdure
