#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/geo/raster/ground_raster.hpp"
#include "render/scene/scene_file.hpp"
#include "render/species/species.hpp"

namespace verdure {

/// Elevations outside this range are voids: the Earth has none.
constexpr ValidRange kElevationRange{-11500, 9500};
/// Floats hold the whole numbers of this range exactly.
constexpr ValidRange kClassRange{-1e7, 1e7};

class ClumpList;
class EditList;
class Flora;
class GrassMap;
class Imagery;
struct Inventory;
struct LandCover;
class LandLayer;
class Planet;
class RegionMap;
class Relief;
class ShoreField;
struct Surveys;
class WayNetwork;

/// The trees that the far canopy stands in for.
struct CanopyMix {
    std::vector<vec4>
        shares;  ///< For each species of the forest, its part in each of the canopy's four blends.
    std::vector<float> statures;  ///< For each, its height in these stands over its usual one.
    float heightMetres = 0;       ///< Of a stand whose vigour is 1.
};

/// A scene with everything it names opened. Immutable, and safe across threads.
struct Scene {
    std::string id;
    /// Changes with the scene file and with any file that it names, but not with edits: see edit.hpp.
    uint64_t revision = 0;
    SceneFile file;
    int year = kUsualYear;      ///< Whose forest it holds: see edits/years.hpp.
    int dataYear = kUsualYear;  ///< The trees have the sizes of the data in this year.

    std::shared_ptr<const GroundSpace> ground;
    Crs crs;  ///< Of the coordinates in requests and answers, unless they name another.
    std::shared_ptr<const CrsTransform> groundFromCrs;
    std::shared_ptr<const CrsTransform> crsFromGround;
    Box2 bounds;  ///< In `crs`.
    Box2 boundsLonLat;
    Box2 boundsGround;  ///< A planet's holds all its faces, and the gaps between them.
    /// The point of the data's own coordinates on which the ground space is centred. It is set for data whose
    /// middle would move as they grow: a table, or a grid that has no CRS.
    std::optional<dvec2> origin;

    std::shared_ptr<const GroundRaster> elevation;  ///< Null unless the file names a raster.
    std::shared_ptr<const GroundRaster> cover;      ///< Likewise.
    std::shared_ptr<const GroundRaster> classes;    ///< Likewise. Only `landCover` makes sense of its values.
    std::shared_ptr<const LandCover> landCover;
    std::shared_ptr<const Planet> planet;  ///< Null for a local scene. A planet always has land cover.
    std::shared_ptr<const GrassMap> grassMap;
    std::shared_ptr<const ShoreField> flatWater;  ///< Null unless there are a DEM and a water level.
    std::shared_ptr<const GroundRaster> canopy;   ///< Null unless the file names canopy heights.
    std::shared_ptr<const Inventory> inventory;   ///< Null unless it names those, a tree list or stands.
    std::shared_ptr<const Surveys> surveys;       ///< Null unless its tree list holds several years.
    std::shared_ptr<const EditList> edits;        ///< Null if there are none.
    /// The roads and rivers of its files, and then the roads of its edits. Either may be null.
    std::array<std::shared_ptr<const WayNetwork>, 2> ways;

    std::shared_ptr<const GroundRaster> photo;  ///< Only `imagery` has its colours.
    std::shared_ptr<const Imagery> imagery;
    std::shared_ptr<const ClumpList> clumps;

    /// The share of the DEM that is void and is taken for water.
    float floodedShare = 0;
    std::optional<float> seaMetres;  ///< The level of a sea that goes on to the horizon, if there is one.

    std::shared_ptr<const RegionMap> regions;
    /// Whether the climate cools with the land's height. It does not in a scene that has no place on Earth
    /// and names its own trees, since such a scene's elevations may mean nothing.
    bool climateHeedsAltitude = false;
    std::shared_ptr<const Flora> flora;  ///< Null unless generated trees are chosen by their region.
    CanopyMix canopyMix;                 ///< Of the flora, over the whole scene.
    std::shared_ptr<const Relief> relief;
    std::vector<std::shared_ptr<const LandLayer>> landLayers;  ///< In the order in which they apply.

    /// The one of those that makes up woods round the user's own trees, if any does.
    std::shared_ptr<const LandLayer> surroundings;
    /// The forest's mix first, in the file's order, then whatever else stands in the scene.
    std::vector<Species> species;
    std::optional<size_t> snagSpecies;  ///< What the forest's dead trees are drawn as.
    /// Where the species of the undergrowth start, if the scene has any.
    std::optional<size_t> firstFloorSpecies;
    std::vector<size_t> placedSpecies;                         ///< For each of `file.plants`.
    std::vector<size_t> inventorySpecies;                      ///< For each of `inventory->species`.
    std::vector<std::shared_ptr<const GrassLook>> grassLooks;  ///< For each of `file.grass`.

    /// The raster whose extent is the scene's; null if there is none.
    const GroundRaster* firstLayer() const {
        if (elevation) return elevation.get();
        if (cover) return cover.get();
        if (classes) return classes.get();
        return canopy ? canopy.get() : photo.get();
    }
};

}  // namespace verdure
