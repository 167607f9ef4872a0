// Which column of a table means what.
#pragma once

#include <array>

#include "render/inventory/columns/headers.hpp"
#include "render/inventory/layer_table.hpp"

namespace verdure {

class Columns {
public:
    /// Finds the `roles` by a header's names and the sample's values. No column gets two. Where the header
    /// has both, `preferDegrees` takes longitude and latitude before x and y.
    Columns(const std::vector<std::string>& names, Sample sample, const TableLayer& layer,
            std::span<const Role> roles, bool preferDegrees);

    const std::optional<Column>& operator[](Role role) const { return columns_[static_cast<size_t>(role)]; }
    std::optional<Column>& operator[](Role role) { return columns_[static_cast<size_t>(role)]; }
    std::optional<Role> roleOf(size_t index) const;
    const Header& header() const { return header_; }

    /// Leaves out a column whose name suits the role, and makes that one of the `choices`.
    void passOver(Role role);

    /// Refuses a table that lacks a column which the user chose.
    void checkChosen(const Table& table) const;
    /// NAME[:UNIT] by role, as a scene file holds them. A role that was passed over has an empty text.
    std::map<std::string, std::string> choices() const;
    /// For a person: the format, each role's column and unit, and then the columns that have no role.
    std::vector<std::string> describe(const Table& table, std::span<const size_t> alsoUsed = {}) const;

private:
    void recognise(Role role, Sample sample);

    Header header_;
    std::array<std::optional<Column>, kRoles> columns_;
    std::vector<Role> passedOver_;
    std::vector<std::string> missing_;
};

/// Adds to a layer which table and columns were read, and any system of codes that they imply.
void noteReading(TableLayer& layer, const Columns& columns, const Table& table);

}  // namespace verdure
