// Which column of a table means what.
#pragma once

#include <array>

#include "render/geo/vector/table.hpp"
#include "render/inventory/settings.hpp"
#include "render/inventory/units.hpp"

namespace verdure {

/// Those up to `Id` are the ones that --column sets. After `Genus` come those of an exported list.
enum class Role : uint8_t {
    X,
    Y,
    SpeciesName,
    Height,
    CrownDiameter,
    Dbh,
    Girth,
    Status,
    PerHectare,
    Id,
    Genus,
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

struct Column {
    size_t index;
    std::string name;
    std::optional<LengthUnit> unit;  ///< If the header or the user gives one.
    double factor = 1;               ///< 2 for a radius, for instance.
    bool degrees = false;            ///< Its name says longitude or latitude.
    bool chosen = false;             ///< By the user.

    double metresPerValue() const { return factor * unit.value_or(kMetre).metres; }
};

class Columns {
public:
    /// Finds the `roles` among a header's names. Where it has both, `preferDegrees` takes longitude and
    /// latitude before x and y.
    Columns(const std::vector<std::string>& header, const TableLayer& layer, std::span<const Role> roles,
            bool preferDegrees);

    const std::optional<Column>& operator[](Role role) const { return columns_[static_cast<size_t>(role)]; }
    std::optional<Column>& operator[](Role role) { return columns_[static_cast<size_t>(role)]; }

    /// Refuses a table that lacks a column which the user chose.
    void checkChosen(const Table& table) const;
    /// For a person: each role's column and unit, and then the columns that have no role.
    std::vector<std::string> describe(const Table& table) const;

private:
    std::array<std::optional<Column>, kRoles> columns_;
    std::vector<std::string> missing_;
};

/// The name in NAME[:UNIT].
std::string columnNameOf(const std::string& choice);

/// Lower case, and without spaces or punctuation: what two spellings of a header or a name have in common.
std::string keyOf(std::string_view name);

/// A table's columns, for a message.
std::string columnsText(const Table& table);

}  // namespace verdure
