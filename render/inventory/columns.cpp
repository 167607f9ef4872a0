#include "render/inventory/columns.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"

namespace verdure {
namespace {

constexpr double kAcresPerHectare = 2.4710538;

/// Keys of headers that mean the same, the surest first.
struct Aliases {
    Role role;
    std::vector<std::string_view> keys;
    double factor = 1;
    bool degrees = false;
};

const std::vector<Aliases>& allAliases() {
    using enum Role;
    static const std::vector<Aliases> kAliases{
        {X,
         {"easting", "utmx", "xutm", "utme", "utmeasting", "x", "xcoord", "coordx", "xcoordinate", "pointx",
          "east", "gx", "xloc", "xpos", "posx", "treex", "rechtswert"}},
        {Y,
         {"northing", "utmy", "yutm", "utmn", "utmnorthing", "y", "ycoord", "coordy", "ycoordinate", "pointy",
          "north", "gy", "yloc", "ypos", "posy", "treey", "hochwert"}},
        {X, {"longitude", "lon", "long", "lng", "decimallongitude"}, 1, true},
        {Y, {"latitude", "lat", "decimallatitude"}, 1, true},
        {SpeciesName,
         {"species", "scientificname", "latinname", "speciesname", "treespecies", "speciesmix", "latin",
          "taxon",   "binomial",       "genus",     "commonname",  "speciescode", "spcode",     "spp",
          "sp",      "spec",           "spcd",      "mix",         "baumart",     "essence",    "espece",
          "especie"}},
        {Height,
         {"height", "treeheight", "totalheight", "standheight", "topheight", "meanheight", "canopyheight",
          "ht", "hgt", "tht", "totht", "h", "hoehe", "höhe", "hauteur", "altura"}},
        {CrownDiameter,
         {"crowndiameter", "crowndiam", "crowndia", "crownwidth", "crownwidt", "crownspread", "spread",
          "crown", "cw", "cd"}},
        {CrownDiameter, {"crownradius", "crownrad", "crownradi"}, 2},
        {Dbh,
         {"dbh", "diameter", "trunkdiameter", "stemdiameter", "treedbh", "diam", "dia", "d13", "d130", "bhd",
          "dap", "dhp"}},
        {Girth, {"girth", "gbh", "circumference", "circ", "umfang"}},
        {Status, {"status", "treestatus"}},
        {PerHectare,
         {"perhectare", "perha", "treesperhectare", "treesperha", "treesha", "stemsperhectare", "stemsperha",
          "stemsha", "perhectar", "tph", "sph", "nha", "density"}},
        {PerHectare, {"treesperacre", "peracre", "tpa"}, kAcresPerHectare},
        {Id, {"id", "treeid", "tag", "treeno", "treenumber", "treenr", "tree", "standid"}},
        {Genus, {"genus"}},
        {SourceId, {"sourceid"}},
        {SourceSpecies, {"sourcespecies", "sourcespe"}},
        {Variant, {"variant"}},
        {Yaw, {"yawdeg"}},
        {LeanEast, {"leaneast"}},
        {LeanNorth, {"leannorth"}},
        {Traits, {"traits"}},
        {CrsCode, {"crs"}}};
    return kAliases;
}

bool isLength(Role role) {
    return role <= Role::Y || (role >= Role::Height && role <= Role::Girth);
}

/// The unit in "DBH (mm)" or "stem_size_cm".
std::optional<LengthUnit> lastWordUnit(std::string_view name) {
    name = name.substr(0, name.find_last_not_of(")]. ") + 1);
    const size_t gap = name.find_last_of(" _.([-/");
    return gap == std::string_view::npos ? std::nullopt : lengthUnitNamed(name.substr(gap + 1));
}

/// The first header that is one of the keys, alone or before a unit.
std::optional<Column> findAlias(const std::vector<std::string>& header, const Aliases& aliases) {
    for (const std::string_view alias : aliases.keys) {
        for (size_t index = 0; index < header.size(); ++index) {
            const std::string key = keyOf(header[index]);
            if (!key.starts_with(alias)) continue;
            const std::optional<LengthUnit> unit = lengthUnitNamed(key.substr(alias.size()));
            if (key == alias || (unit && isLength(aliases.role)))
                return Column{index, header[index], unit, aliases.factor, aliases.degrees};
        }
    }
    return std::nullopt;
}

std::optional<Column> recognise(const std::vector<std::string>& header, Role role, bool preferDegrees) {
    std::optional<Column> best;
    for (const Aliases& aliases : allAliases()) {
        if (aliases.role != role || (best && !(preferDegrees && aliases.degrees))) continue;
        if (std::optional<Column> found = findAlias(header, aliases)) best = std::move(found);
    }
    return best;
}

std::optional<Column> findChosen(const std::vector<std::string>& header, Role role,
                                 const std::string& choice) {
    const std::string name = columnNameOf(choice);
    auto found = std::ranges::find(header, name);
    if (found == header.end()) found = std::ranges::find(header, keyOf(name), keyOf);
    if (found == header.end()) return std::nullopt;
    Column column =
        recognise({*found}, role, false).value_or(Column{.name = *found, .unit = lastWordUnit(*found)});
    if (role <= Role::Y) {  // The user may be putting swapped axes right.
        const std::optional<Column> other = recognise({*found}, role == Role::X ? Role::Y : Role::X, false);
        column.degrees = column.degrees || (other && other->degrees);
    }
    if (name != choice) column.unit = lengthUnitNamed(choice.substr(name.size() + 1));
    column.index = found - header.begin();
    column.chosen = true;
    return column;
}

}  // namespace

const std::vector<std::string>& roleNames() {
    static const std::vector<std::string> kNames{"x",   "y",     "species", "height",      "crown_diameter",
                                                 "dbh", "girth", "status",  "per_hectare", "id"};
    return kNames;
}

Columns::Columns(const std::vector<std::string>& header, const TableLayer& layer, std::span<const Role> roles,
                 bool preferDegrees) {
    std::vector<std::string> free = header;
    std::vector<Role> open;
    for (const Role role : roles) {
        const auto choice = role <= Role::Id ? layer.columns.find(roleNames()[static_cast<size_t>(role)])
                                             : layer.columns.end();
        if (choice == layer.columns.end()) {
            open.push_back(role);
        } else if (const auto& column = (*this)[role] = findChosen(header, role, choice->second);
                   column && !choice->second.empty()) {
            free[column->index].clear();
        } else {
            (*this)[role].reset();
            if (!choice->second.empty())
                missing_.push_back(fmt::format("{}={}", choice->first, choice->second));
        }
    }
    const bool axisChosen = (*this)[Role::X] || (*this)[Role::Y];
    for (const Role role : open) (*this)[role] = recognise(free, role, preferDegrees && !axisChosen);
}

void Columns::checkChosen(const Table& table) const {
    if (missing_.empty()) return;
    table.fail(fmt::format("it has no column for --column {}; the units are {}, and {}",
                           excerpt(missing_.front()), kUnitNames, columnsText(table)));
}

std::vector<std::string> Columns::describe(const Table& table) const {
    std::vector<std::string> used;
    std::vector<std::string> unused = table.columns;
    for (size_t role = 0; role < kRoles; ++role) {
        const std::optional<Column>& column = columns_[role];
        if (!column) continue;
        unused[column->index].clear();
        if (role >= roleNames().size()) continue;
        used.push_back(fmt::format("{}={}{}{}", roleNames()[role], column->name, column->unit ? ":" : "",
                                   column->unit ? column->unit->name : ""));
    }
    std::erase(unused, std::string());
    std::vector<std::string> lines;
    if (!used.empty()) lines.push_back(fmt::format("columns {}", fmt::join(used, ", ")));
    if (!unused.empty()) lines.push_back(fmt::format("not used: {}", fmt::join(unused, ", ")));
    return lines;
}

std::string columnNameOf(const std::string& choice) {
    const size_t colon = choice.rfind(':');
    return colon != std::string::npos && lengthUnitNamed(choice.substr(colon + 1)) ? choice.substr(0, colon)
                                                                                   : choice;
}

std::string keyOf(std::string_view name) {
    std::string key = lowerCase(name);
    for (size_t at = 0; (at = key.find("\xc2\xa0")) != std::string::npos;) key.erase(at, 2);
    std::erase_if(key, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; });
    return key;
}

std::string columnsText(const Table& table) {
    constexpr size_t kMostShown = 40;
    if (!std::ranges::all_of(table.columns, isUtf8))
        return "its header is not UTF-8 text: save it as CSV UTF-8";
    std::vector<std::string> names(std::min(table.columns.size(), kMostShown));
    std::transform(table.columns.begin(), table.columns.begin() + std::ssize(names), names.begin(), excerpt);
    return fmt::format("its columns are: {}", fmt::join(names, ", "));
}

}  // namespace verdure
