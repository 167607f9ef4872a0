// What a scene file says of the user's own trees. See docs/trees.md.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace verdure {

/// A tree list, polygons of stands, or the lines of roads or rivers.
struct TableLayer {
    std::filesystem::path file;
    std::map<std::string, std::string> columns;  ///< NAME[:UNIT] by role, where the headers do not say.
    std::string encoding;                        ///< Empty for UTF-8.
    std::string table;                           ///< It chooses among a file's tables, and may be empty.
    std::map<std::string, std::vector<std::string>> select;  ///< The values that a row may have, by column.
    std::map<std::string, std::string> statuses;             ///< What each word of the status column means.
    std::string speciesCodes;                                ///< The system of its codes; may be empty.
    /// The side of the square over which a list with no coordinates is spread.
    std::optional<double> plotSizeMetres;
};

struct CanopyLayer {
    std::filesystem::path file;
    std::string unit;                           ///< Empty if the scene does not say.
    std::optional<std::vector<double>> nodata;  ///< Stored values that are codes, on which no tree grows.
};

struct InventorySettings {
    std::optional<TableLayer> trees;
    std::optional<TableLayer> stands;
    std::optional<CanopyLayer> canopyHeight;
    std::filesystem::path speciesMap;                 ///< May be empty.
    std::map<std::string, std::string> speciesNames;  ///< What each code or name means.

    bool any() const { return trees || stands || canopyHeight; }
};

}  // namespace verdure
