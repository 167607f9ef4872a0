// What the names in a table's header may mean, alone and together.
#pragma once

#include <span>

#include "render/inventory/tree_config.hpp"
#include "render/inventory/units.hpp"

namespace verdure {

/// Those up to `Id` are the ones that --column sets. The rest are those of an exported list.
enum class Role : uint8_t {
    X,
    Y,
    Position,
    SpeciesName,
    Genus,
    OtherName,
    LeafType,
    Height,
    CrownDiameter,
    Dbh,
    Girth,
    CrownRatio,
    Status,
    Year,
    PerHectare,
    DeadPerHectare,
    StandName,
    Cover,
    Id,
    SourceId,
    SourceSpecies,
    Variant,
    Yaw,
    LeanEast,
    LeanNorth,
    Traits,
    CrsCode
};
constexpr size_t kRoles = static_cast<size_t>(Role::CrsCode) + 1;

/// In the order of `Role`, up to `Id`.
const std::vector<std::string>& roleNames();
const std::string& nameOfRole(Role role);

struct Column {
    size_t index;
    std::string name;
    std::optional<LengthUnit> unit;       ///< If the header or the user gives one, or once it is settled.
    std::optional<LengthUnit> usualUnit;  ///< That of its format or its language.
    double factor = 1;                    ///< 2 for a radius, for instance.
    std::string speciesCodes;             ///< The system that its name implies.
    bool degrees = false;                 ///< It holds longitudes or latitudes.
    bool yFirst = false;  ///< Each cell holds a latitude or northing, and then the other axis.
    bool weak = false;    ///< Its name often means something else, so its values must fit.
    bool chosen = false;  ///< The user or the scene file names it.

    double metresPerValue() const { return factor * unit.value_or(kMetre).metres; }
};

/// Headers that mean the same, with the surest first.
struct Aliases {
    Role role;
    std::vector<std::string> keys;
    Column traits;  ///< What a column takes from having one of these names.
};

/// A kind of table that is known by several of its columns together.
struct TableFormat {
    std::string name;                             ///< Empty for a table of no known format.
    std::vector<std::vector<std::string>> needs;  ///< The header has one key of each of these.
    std::vector<Aliases> columns;
    Meanings statuses;
    std::string speciesCodes;
    bool unsizedDeadAreGone = false;
};

/// The names of a table's columns, with the format that they show.
class Header {
public:
    explicit Header(std::vector<std::string> names);

    const std::vector<std::string>& keys() const { return keys_; }
    const TableFormat& format() const { return *format_; }

    /// The column at `index`, with any unit that ends its name.
    Column at(size_t index) const;
    /// The columns whose names suit a role, with the surest first.
    std::vector<Column> candidates(Role role) const;
    /// The columns that have a key, alone or before a unit.
    std::vector<Column> named(const std::string& key, const Column& traits, bool isLength) const;
    /// The column for NAME[:UNIT], with what its name implies for that role.
    std::optional<Column> chosen(Role role, const std::string& choice) const;

private:
    std::vector<std::string> names_;
    std::vector<std::string> keys_;
    const TableFormat* format_;
};

constexpr double kAcresPerHectare = 2.4710538;

constexpr bool countsTrees(Role role) {
    return role == Role::PerHectare || role == Role::DeadPerHectare;
}

/// The name in NAME[:UNIT], in the NAME:xy and NAME:yx of a position, or in the NAME:ha and NAME:acre of a
/// count.
std::string columnNameOf(const std::string& choice);

}  // namespace verdure
