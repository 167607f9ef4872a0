#include "render/drafting/tree_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/inventory/columns/status_words.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/names/species_codes.hpp"
#include "render/inventory/settings_reader.hpp"
#include "render/request/values.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

bool isSvs(const std::string& file) {
    return lowerCase(file).ends_with(".svs");
}

std::unique_ptr<Table> openStands(const TreeFlags& flags, const std::string& table) {
    return openTable({.path = flags.stands, .table = table}, TableShapes::Polygons,
                     [](const auto&) { return false; });
}

bool standsHave(const TreeFlags& flags, const std::string& choice, const OrderedJson& json) {
    const std::unique_ptr<Table> table = openStands(flags, json.at("stands").value("table", ""));
    return std::ranges::count(table->columns, keyOf(columnNameOf(choice)), keyOf) > 0;
}

/// What stands before and after the equals sign of a flag's value.
std::pair<std::string, std::string> sidesOf(std::string_view flag, const std::string& typed,
                                            std::string_view form) {
    const size_t equals = typed.find('=');
    if (equals == std::string::npos)
        throw InputError(fmt::format("{} '{}': give {}", flag, excerpt(typed), form));
    return {typed.substr(0, equals), typed.substr(equals + 1)};
}

std::string choiceAmong(std::string_view flag, const std::string& typed, std::span<const std::string> known) {
    std::string name = lowerCase(typed);
    if (isAmong(name, known)) return name;
    throw InputError(fmt::format("{} '{}': give one of {}", flag, excerpt(typed), fmt::join(known, ", ")));
}

/// The key of the layer that a flag is for. With both layers, `standsSuit` decides.
const char* tableFor(const TreeFlags& flags, std::string_view flag, const std::function<bool()>& standsSuit) {
    const bool list = !flags.list.empty() && !isSvs(flags.list);
    if (!list && flags.stands.empty())
        throw InputError(fmt::format("{} is for a table of --trees or --stands, and there is none", flag));
    return !list || (!flags.stands.empty() && standsSuit()) ? "stands" : "trees";
}

/// Writes the flags that say which text, table and rows of a file are read.
void stateSource(const TreeFlags& flags, OrderedJson& json) {
    if (!flags.encoding.empty())
        json[tableFor(flags, "--encoding", [] { return false; })]["encoding"] = flags.encoding;
    const auto namesStands = [&] {
        const std::unique_ptr<Table> table = openStands(flags, "");
        const bool listed = std::ranges::count(table->tables, lowerCase(flags.table), lowerCase) > 0;
        return listed && openStands(flags, flags.table)->shapes == TableShapes::Polygons;
    };
    if (!flags.table.empty()) json[tableFor(flags, "--table", namesStands)]["table"] = flags.table;
    for (const std::string& typed : flags.selections) {
        const auto sides = sidesOf("--select", typed, "COLUMN=VALUE, such as plot=7");
        const auto standsSuit = [&] { return !flags.stands.empty() && standsHave(flags, sides.first, json); };
        // An SVS index is no table, but it may hold several stands.
        const char* layer =
            isSvs(flags.list) && !standsSuit() ? "trees" : tableFor(flags, "--select", standsSuit);
        json[layer]["select"][sides.first].push_back(sides.second);
    }
}

/// Writes the flags that say what a table's words and codes mean.
void stateMeanings(const TreeFlags& flags, OrderedJson& json) {
    for (const std::string& typed : flags.statuses) {
        if (flags.list.empty() || isSvs(flags.list))
            throw InputError("--status is for a table of --trees, and there is none");
        const auto [word, meaning] = sidesOf("--status", typed, "WORD=MEANING, such as X=dead");
        json["trees"]["status"][word] = choiceAmong("--status", meaning, rowStatusNames());
    }
    if (flags.speciesCodes.empty()) return;
    if ((flags.list + flags.stands).empty())
        throw InputError("--species-codes is for --trees or --stands, and there is none");
    for (const char* layer : {"trees", "stands"}) {
        if (json.contains(layer))
            json[layer]["species_codes"] =
                choiceAmong("--species-codes", flags.speciesCodes, codeSystemNames());
    }
}

void statePlotSize(const TreeFlags& flags, OrderedJson& json) {
    if (flags.plotSize.empty()) return;
    if (flags.list.empty() || isSvs(flags.list))
        throw InputError("--plot-size is for a table of --trees, and there is none");
    json["trees"]["plot_size_m"] = Argument{"plot-size", flags.plotSize}.number(kPlotSizeMetres);
}

void stateReading(const TableLayer& reading, OrderedJson& layer) {
    if (!reading.table.empty()) layer["table"] = reading.table;
    if (!reading.columns.empty()) layer["columns"] = reading.columns;
    if (!reading.statuses.empty()) layer["status"] = reading.statuses;
    if (!reading.speciesCodes.empty()) layer["species_codes"] = reading.speciesCodes;
}

/// Names that are not known are spread over the forest's species, which must then be more than the known
/// ones.
void addLocalSpecies(const Scene& land, OrderedJson& species) {
    const HeightStatistics heights = land.relief->statistics();
    for (const auto& [name, share] : land.regions->only()->treesBetween(heights.mean - heights.deviation,
                                                                        heights.mean + heights.deviation)) {
        if (std::ranges::count(land.inventory->namedMix, name, &SpeciesShare::source) == 0)
            species.push_back({{"name", name}, {"share", 1}});
    }
}

/// The key of the layer that a --column is for. With both layers, a name goes to the stands if they have it
/// and have no column for that role yet.
const char* layerFor(const TreeFlags& flags, const std::string& role, const std::string& choice,
                     const OrderedJson& json) {
    static const std::vector<std::string> kRolesOfStands{"species", "height", "per_hectare",
                                                         "cover",   "stand",  "id"};
    const bool onlyForStands = role == "cover";
    const bool list = !flags.list.empty() && !isSvs(flags.list) && !onlyForStands;
    const bool stands = !flags.stands.empty() && isAmong(role, kRolesOfStands);
    if (!list && !stands) {
        throw InputError(fmt::format("--column {}: it applies to {}, and there is none", role,
                                     onlyForStands ? "a file of --stands" : "a table of --trees"));
    }
    if (!list || !stands) return list ? "trees" : "stands";
    const bool taken = json.contains(OrderedJson::json_pointer("/stands/columns/" + role));
    return !taken && standsHave(flags, choice, json) ? "stands" : "trees";
}

void stateColumn(const TreeFlags& flags, const std::string& typed, OrderedJson& json) {
    const auto [typedRole, choice] = sidesOf("--column", typed, "ROLE=NAME[:UNIT], such as dbh=D:cm");
    const std::string role = lowerCase(typedRole);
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
    stateSource(flags, json);
    for (const std::string& column : flags.columns) stateColumn(flags, column, json);
    stateMeanings(flags, json);
    statePlotSize(flags, json);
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

void stateReadings(const Scene& land, OrderedJson& json) {
    if (!land.inventory) return;
    const std::vector<std::string>& doubts = land.inventory->report.doubts;
    if (!doubts.empty()) throw InputError(fmt::format("{}", fmt::join(doubts, "\n")));
    if (json.contains("trees")) stateReading(land.inventory->treeReading, json["trees"]);
    if (json.contains("stands")) stateReading(land.inventory->standReading, json["stands"]);
}

bool coverFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions) {
    if (!land.inventory) return false;
    if (!land.inventory->stands.empty()) forest["dead_share"] = 0;
    if (land.cover || land.landCover) return false;
    if (land.canopy && !land.inventory->canopyGivesTrees) {
        const double wooded = std::round(100.0 * land.canopy->summary().positiveShare) / 100;
        forest["cover"]["noise"] = {{"wooded_share", wooded}};
        assumptions.emplace_back(
            "woods are closed wherever the canopy has a height; --cover gives their real cover");
    } else {
        forest["cover"]["fraction"] = 0;
        assumptions.emplace_back(
            "tables and map tiles hold no trees but those of the data; pictures add woods round all but the "
            "smallest plots, unless the scene says \"scenery\": false");
    }
    return true;
}

bool speciesFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions) {
    // A plot says little of all the woods that land cover maps.
    if (!land.inventory || land.inventory->namedMix.empty() || land.landCover) return false;
    double total = 0;
    for (const SpeciesShare& entry : land.inventory->namedMix) total += entry.share;
    for (const auto& [source, share] : land.inventory->namedMix)
        forest["species"].push_back(
            {{"name", source}, {"share", std::max(std::lround(100 * share / total), 1L)}});
    if (land.inventory->hasUnknownNames) addLocalSpecies(land, forest["species"]);
    assumptions.emplace_back(
        "any trees that the data do not name are like those that they do; --species chooses others");
    return true;
}

void explainTreeHeights(const Scene& land, std::vector<std::string>& assumptions) {
    if (land.file.forest.species.empty()) return;
    if (land.canopy || (land.inventory && land.inventory->alone && land.inventory->stands.empty())) return;
    if (land.inventory && land.inventory->alone && land.inventory->standReading.columns.contains("height"))
        return;
    if (land.flora) {
        assumptions.push_back(
            fmt::format("stands are as tall as the region's, about {:.0f} m; --canopy-height or "
                        "forest.height_scale changes that",
                        land.canopyMix.heightMetres));
        return;
    }
    std::vector<std::string> heights;
    for (const Species& species : std::span(land.species).first(land.file.forest.species.size()))
        heights.push_back(fmt::format("{} {:.3g} m", species.name, species.standHeightMetres));
    assumptions.push_back(fmt::format(
        "trees with no measured height are mature: {}; --canopy-height or forest.height_scale changes that",
        fmt::join(heights, ", ")));
}

}  // namespace verdure
