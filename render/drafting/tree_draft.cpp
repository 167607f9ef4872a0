#include "render/drafting/tree_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/inventory/columns.hpp"
#include "render/scene/inventory.hpp"

namespace verdure {
namespace {

bool isSvs(const std::string& file) {
    return lowerCase(file).ends_with(".svs");
}

bool standsHave(const TreeFlags& flags, const std::string& choice) {
    const std::unique_ptr<Table> table =
        openTable(flags.stands, TableShapes::Polygons, [](const auto&) { return false; });
    return std::ranges::count(table->columns, keyOf(columnNameOf(choice)), keyOf) > 0;
}

/// The key of the layer that a --column is for. With both layers, a name goes to the stands if they have it
/// and have no column for that role yet.
const char* layerFor(const TreeFlags& flags, const std::string& role, const std::string& choice,
                     const OrderedJson& json) {
    const bool list = !flags.list.empty() && !isSvs(flags.list) && role != "per_hectare";
    const bool stands = !flags.stands.empty() &&
                        (role == "species" || role == "height" || role == "per_hectare" || role == "id");
    if (!list && !stands) {
        throw InputError(fmt::format("--column {}: it applies to {}, and there is none", role,
                                     role == "per_hectare" ? "a file of --stands" : "a table of --trees"));
    }
    if (!list || !stands) return list ? "trees" : "stands";
    const bool taken = json.contains(OrderedJson::json_pointer("/stands/columns/" + role));
    return !taken && standsHave(flags, choice) ? "stands" : "trees";
}

void stateColumn(const TreeFlags& flags, const std::string& typed, OrderedJson& json) {
    const size_t equals = typed.find('=');
    if (equals == std::string::npos)
        throw InputError(
            fmt::format("--column '{}': give ROLE=NAME[:UNIT], such as dbh=D:cm", excerpt(typed)));
    const std::string role = lowerCase(typed.substr(0, equals));
    const std::string choice = typed.substr(equals + 1);
    if (!isAmong(role, roleNames()))
        throw InputError(
            fmt::format("--column: there is no role '{}'; {}", excerpt(role), suggestion(role, roleNames())));
    OrderedJson& columns = json[layerFor(flags, role, choice, json)]["columns"];
    if (columns.contains(role)) throw InputError(fmt::format("--column {}: it is given twice", role));
    columns[role] = choice;
}

}  // namespace

void stateTrees(const TreeFlags& flags, const std::function<std::string(const std::string&)>& fromSceneFolder,
                OrderedJson& json) {
    if (!flags.list.empty()) json["trees"]["file"] = fromSceneFolder(flags.list);
    if (!flags.stands.empty()) json["stands"]["file"] = fromSceneFolder(flags.stands);
    for (const std::string& column : flags.columns) stateColumn(flags, column, json);
    if (!flags.speciesMap.empty()) {
        if ((flags.list + flags.stands).empty())
            throw InputError("--species-map is for --trees or --stands, and there is none");
        json["species_map"] = fromSceneFolder(flags.speciesMap);
    }
    if (!flags.canopyHeight.empty()) json["canopy_height"]["file"] = fromSceneFolder(flags.canopyHeight);
    if (flags.canopyUnit.empty()) return;
    if (flags.canopyHeight.empty())
        throw InputError("--canopy-unit is that of a --canopy-height, and there is none");
    const std::optional<LengthUnit> unit = lengthUnitNamed(flags.canopyUnit);
    if (!unit)
        throw InputError(fmt::format("--canopy-unit '{}': give {}", excerpt(flags.canopyUnit), kUnitNames));
    json["canopy_height"]["unit"] = unit->name;
}

bool coverFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions) {
    if (!land.inventory) return false;
    if (!land.inventory->stands.empty()) forest["dead_share"] = 0;
    if (land.cover || land.landCover) return false;
    if (land.canopy && !land.inventory->canopyGivesTrees) {
        const double wooded = std::round(100.0 * land.canopy->survey().positiveShare) / 100;
        forest["cover"]["noise"] = {{"wooded_share", wooded}};
        assumptions.emplace_back(
            "woods are closed wherever the canopy has a height; --cover gives their real cover");
    } else {
        forest["cover"]["fraction"] = 0;
        assumptions.emplace_back("there are no trees but those of the data; --cover adds woods around them");
    }
    return true;
}

bool speciesFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions) {
    if (!land.inventory || land.inventory->namedMix.empty()) return false;
    double total = 0;
    for (const SpeciesShare& entry : land.inventory->namedMix) total += entry.share;
    for (const auto& [source, share] : land.inventory->namedMix)
        forest["species"].push_back(
            {{"name", source}, {"share", std::max(std::lround(100 * share / total), 1L)}});
    assumptions.emplace_back(
        "any trees that the data do not name are like those that they do; --species chooses others");
    return true;
}

}  // namespace verdure
