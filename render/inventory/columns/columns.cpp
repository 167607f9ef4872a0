#include "render/inventory/columns/columns.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/inventory/columns/evidence.hpp"
#include "render/inventory/columns/position_columns.hpp"

namespace verdure {
namespace {

std::string choiceText(Role role, const Column& column) {
    if (role == Role::Position) return column.name + (column.yFirst ? ":yx" : ":xy");
    if (countsTrees(role) && column.factor != 1) return column.name + ":acre";
    const bool isLength = role <= Role::Y || (role >= Role::Height && role <= Role::Girth);
    return column.unit && isLength ? fmt::format("{}:{}", column.name, column.unit->name) : column.name;
}

}  // namespace

Columns::Columns(const std::vector<std::string>& names, Sample sample, const TableLayer& layer,
                 std::span<const Role> roles, bool preferDegrees)
    : header_(names) {
    if (std::ranges::count(roles, Role::X) > 0) {
        const PositionColumns positions = choosePositionColumns(header_, sample, layer, preferDegrees);
        (*this)[Role::X] = positions.x;
        (*this)[Role::Y] = positions.y;
        (*this)[Role::Position] = positions.both;
    }
    std::vector<Role> open;
    for (const Role role : roles) {
        const auto choice = layer.columns.find(nameOfRole(role));
        if (choice == layer.columns.end()) {
            if (role > Role::Position) open.push_back(role);
        } else if (choice->second.empty()) {
            passOver(role);
        } else {
            if (role > Role::Position) (*this)[role] = header_.chosen(role, choice->second);
            if (!(*this)[role]) missing_.push_back(fmt::format("{}={}", choice->first, choice->second));
        }
    }
    for (const Role role : open) recognise(role, sample);
}

/// A column with a sure name is taken even if no values suit the role, so that its faults are reported.
void Columns::recognise(Role role, Sample sample) {
    std::vector<Column> candidates = header_.candidates(role);
    std::erase_if(candidates, [&](const Column& column) { return roleOf(column.index).has_value(); });
    if (candidates.empty()) return;
    const auto suited = std::ranges::find_if(
        candidates, [&](const Column& column) { return valuesSuit(role, column, sample, header_.format()); });
    const Column& surest = candidates.front();
    if (suited != candidates.end() && (!suited->weak || surest.weak || filledIn(sample, surest) == 0)) {
        (*this)[role] = *suited;
    } else if (!surest.weak) {
        (*this)[role] = surest;
    } else if (filledIn(sample, surest) > 0) {
        passOver(role);
    }
}

std::optional<Role> Columns::roleOf(size_t index) const {
    const auto found = std::ranges::find_if(
        columns_, [&](const std::optional<Column>& column) { return column && column->index == index; });
    return found != columns_.end() ? std::optional(static_cast<Role>(found - columns_.begin()))
                                   : std::nullopt;
}

void Columns::passOver(Role role) {
    (*this)[role].reset();
    passedOver_.push_back(role);
}

void Columns::checkChosen(const Table& table) const {
    if (missing_.empty()) return;
    table.fail(fmt::format("it has no column for --column {}; the units are {}, and {}",
                           excerpt(missing_.front()), kUnitNames, columnsText(table)));
}

std::map<std::string, std::string> Columns::choices() const {
    std::map<std::string, std::string> choices;
    for (size_t index = 0; index < roleNames().size(); ++index) {
        const auto role = static_cast<Role>(index);
        if (std::ranges::count(passedOver_, role) > 0) choices[nameOfRole(role)] = "";
        if (const std::optional<Column>& column = columns_[index])
            choices[nameOfRole(role)] = choiceText(role, *column);
    }
    return choices;
}

std::vector<std::string> Columns::describe(const Table& table, std::span<const size_t> alsoUsed) const {
    constexpr size_t kMostUnused = 40;
    std::vector<std::string> used;
    for (size_t role = 0; role < roleNames().size(); ++role) {
        if (const std::optional<Column>& column = columns_[role])
            used.push_back(
                fmt::format("{}={}", roleNames()[role], choiceText(static_cast<Role>(role), *column)));
    }
    std::vector<std::string> unused;
    for (size_t index = 0; index < table.columns.size(); ++index) {
        if (!roleOf(index) && std::ranges::count(alsoUsed, index) == 0 && !table.columns[index].empty())
            unused.push_back(table.columns[index]);
    }
    if (const size_t count = unused.size(); count > kMostUnused) {
        unused.resize(kMostUnused);
        unused.push_back(fmt::format("and {} more", count - kMostUnused));
    }
    std::vector<std::string> lines;
    if (table.tables.size() > 1)
        lines.push_back(fmt::format("table {}, of {}", table.name, fmt::join(table.tables, ", ")));
    if (!header_.format().name.empty()) lines.push_back(fmt::format("format: {}", header_.format().name));
    if (!used.empty()) lines.push_back(fmt::format("columns {}", fmt::join(used, ", ")));
    if (!unused.empty()) lines.push_back(fmt::format("not used: {}", fmt::join(unused, ", ")));
    return lines;
}

void noteReading(TableLayer& layer, const Columns& columns, const Table& table) {
    layer.columns = columns.choices();
    if (table.tables.size() > 1) layer.table = table.name;
    const std::optional<Column>& species = columns[Role::SpeciesName];
    if (layer.speciesCodes.empty() && species) layer.speciesCodes = species->speciesCodes;
    if (layer.speciesCodes.empty()) layer.speciesCodes = columns.header().format().speciesCodes;
}

}  // namespace verdure
