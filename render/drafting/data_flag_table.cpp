#include "render/drafting/data_flag_table.hpp"

#include "render/geo/crs.hpp"

namespace verdure {

std::vector<DataFlag> dataFlagsOf(DataFlags& data) {
    using enum FlagContent;
    return {
        {"dem", &data.dem, "FILE",
         "Elevation: any GDAL raster, a URL or a folder of tiles. Else the ground is level", Raster},
        {"dem_band", &data.ground.band, "N", "The band that holds the heights; 1 by default"},
        {"z_unit", &data.ground.zUnit, "m|ft|us-ft|dm|cm",
         "Of the DEM's heights; by default the file's, or m"},
        {"nodata", &data.ground.nodata, "V,...|none",
         "The values of the DEM's voids that it does not declare"},
        {"dem_encoding", &data.ground.encoding, "terrarium|terrain-rgb", "For heights stored as colours"},
        {"height_range", &data.ground.heightRange, "LO,HI", "Metres of a plain heightmap's black and white"},
        {"imagery", &data.ground.imagery, "FILE", "An orthophoto, which colours the ground", Raster},
        {"cover", &data.cover, "FILE", "Tree cover, in percent or as a fraction", Raster},
        {"cover_max", &data.coverMax, "V", "The value of full cover, such as 1, 100 or 255"},
        {"landcover", &data.landCover, "FILE", "Classes of land cover: any GDAL raster", Raster},
        {"legend", &data.legend, "NAME|FILE",
         "What the classes mean: nlcd, worldcover, corine, igbp or a file", Legend},
        {"surface", &data.surface, "flat|sphere",
         "On a sphere a local scene curves, and data of the whole globe make a planet"},
        {"water_level", &data.waterLevel, "METRES|none", "Water stands wherever the land is lower"},
        {"grass_map", &data.grassMap, "FILE", "A TGA or PNG: black is grass, red flowers and white bare",
         Picture},
        {"clumps", &data.ground.clumps, "FILE",
         "Clumps of grass and flowers, as 'export --plants grass' writes", Table},
        {"size", &data.size, "METRES", "The longer side of a grass map, heightmap or plain photo"},
        {"trees", &data.trees.list, "FILE", "A tree list: CSV, GeoJSON, GeoPackage, Shapefile, SQLite or SVS",
         Table},
        {"plot_size", &data.trees.plotSize, "METRES",
         "The side of the square for a list with no coordinates; 100 by default"},
        {"stands", &data.trees.stands, "FILE", "Polygons with species, height and trees per hectare", Table},
        {"column", &data.trees.columns, "ROLE=NAME[:UNIT]",
         "Where headers do not say: x, y, position, species, height, crown_diameter, crown_ratio, dbh, "
         "girth, "
         "status, year, per_hectare, dead_per_hectare, stand, cover, id, width, surface"},
        {"encoding", &data.trees.encoding, "NAME", "Of a table that is not UTF-8, such as windows-1252"},
        {"table", &data.trees.table, "NAME", "One table or layer of a file that has several"},
        {"select", &data.trees.selections, "COLUMN=VALUE", "Reads only the rows that have this value"},
        {"status", &data.trees.statuses, "WORD=MEANING", "What a status means: live, dead, fallen or absent"},
        {"species_codes", &data.trees.speciesCodes, "SYSTEM", "Such as fvs, fia, plants or bc"},
        {"species_map", &data.trees.speciesMap, "FILE", "A table of species codes and their names", Table},
        {"canopy_height", &data.trees.canopyHeight, "FILE",
         "Cells up to 2 m give single trees, and coarser ones stand heights", Raster},
        {"canopy_unit", &data.trees.canopyUnit, "UNIT",
         "Of the canopy's heights: m by default, dm, cm or ft"},
        {"canopy_nodata", &data.canopyNodata, "V,...|none",
         "Values of the canopy that are codes, and no heights"},
        {"roads", &data.roads, "FILE", "Lines, which may have the attributes width and surface", Table},
        {"rivers", &data.rivers, "FILE", "Lines, which may have the attribute width", Table},
        {"species", &data.species, "A,B", "Built-in names, species files or plant models", Species},
        {"region", &data.region, "NAME",
         "The climate, trees and ground of this region, and not the place's own"},
        {"location", &data.location, "LON,LAT", "Where data with no georeference lie; 0,45 by default"},
    };
}

void shareViewParameters(Arguments& view, DataFlags& data) {
    for (const Argument& argument : view) {
        if (argument.name == "crs") data.crs = argument.text;
        if (argument.name == "seed") data.seed = argument.text;
    }
    std::erase_if(view,
                  [](const Argument& given) { return given.name == "crs" && !Crs::fromCode(given.text); });
}

}  // namespace verdure
