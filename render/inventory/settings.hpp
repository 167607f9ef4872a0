// What a scene file says of the user's own trees. See docs/trees.md.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace verdure {

/// A tree list, or polygons of stands.
struct TableLayer {
    std::filesystem::path file;
    std::map<std::string, std::string> columns;  ///< NAME[:UNIT] by role, where the headers do not say.
};

struct CanopyLayer {
    std::filesystem::path file;
    std::string unit;  ///< Empty if the scene does not say.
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
