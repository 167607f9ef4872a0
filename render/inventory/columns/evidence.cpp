#include "render/inventory/columns/evidence.hpp"

#include <algorithm>

#include "render/core/statistics.hpp"
#include "render/inventory/columns/cell_values.hpp"
#include "render/inventory/columns/cells.hpp"
#include "render/inventory/columns/status_words.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

constexpr double kTallShare = 0.95;

template <typename Test>
size_t countFilled(Sample sample, const Column& column, Test test) {
    return std::ranges::count_if(sample, [&](const TableRow& row) {
        return !saysNothing(row.cells[column.index]) && test(row.cells[column.index]);
    });
}

/// Foresters grade a crown's place in the canopy from 1 to 5, and give its length in percent.
bool areCrownWidths(const std::vector<double>& values) {
    constexpr double kLastClass = 5;
    constexpr double kWidestUsualMetres = 30;
    const auto isClass = [](double value) { return value <= kLastClass && value == std::round(value); };
    return !std::ranges::all_of(values, isClass) && quantileOf(values, 0.5) < kWidestUsualMetres;
}

bool numbersSuit(Role role, const Column& column, const std::vector<double>& values) {
    constexpr double kFullestStocking = 1.5;
    constexpr double kTallestTreeFeet = 400;
    const double high = quantileOf(values, kTallShare);
    if (role == Role::Height)
        return column.unit || high <= (column.weak ? kTallestTreeMetres : kTallestTreeFeet);
    if (!column.weak) return true;
    if (role == Role::CrownDiameter) return areCrownWidths(values);
    if (role == Role::PerHectare) return high > kFullestStocking;
    return role != Role::Cover || high <= 100;
}

}  // namespace

std::optional<double> bareSizeIn(const TableRow& row, const Column& column) {
    const std::optional<Quantity> read = quantityIn(row.cells[column.index]);
    return read && !read->unit && read->value > 0 ? std::optional(read->value) : std::nullopt;
}

std::vector<double> bareSizesIn(Sample sample, const Column& column) {
    std::vector<double> values;
    for (const TableRow& row : sample) {
        if (const std::optional<double> value = bareSizeIn(row, column)) values.push_back(*value);
    }
    return values;
}

size_t filledIn(Sample sample, const Column& column) {
    return countFilled(sample, column, [](const std::string&) { return true; });
}

bool holdsRowNumbers(Sample sample, const Column& column) {
    double last = -1;
    for (const TableRow& row : sample) {
        const std::string& cell = row.cells[column.index];
        const std::optional<double> value = plainNumber(cell);
        if (!value || *value <= last || cell.find('.') != std::string::npos) return false;
        last = *value;
    }
    constexpr double kMostSkipped = 100;  // A subset of a table keeps the numbers of the whole.
    return last < kMostSkipped * static_cast<double>(sample.size());
}

bool valuesSuit(Role role, const Column& column, Sample sample, const TableFormat& format) {
    const size_t filled = filledIn(sample, column);
    const auto nearlyAll = [&](auto test) {
        return areFew(filled - countFilled(sample, column, test), filled);
    };
    if (filled == 0) return false;
    switch (role) {
        case Role::Status: {
            // A column that calls any tree dead or gone must not be passed over for its other words.
            StatusWords words({}, format);
            const auto isNotLive = [&](const std::string& cell) {
                return words.meaningOf(cell).value_or(RowStatus::Live) != RowStatus::Live;
            };
            return nearlyAll([&](const std::string& cell) { return words.meaningOf(cell).has_value(); }) ||
                   countFilled(sample, column, isNotLive) > 0;
        }
        case Role::Year:
            return nearlyAll([](const std::string& cell) { return yearIn(cell).has_value(); });
        case Role::Height:
        case Role::CrownDiameter:
        case Role::Dbh:
        case Role::Girth:
        case Role::CrownRatio:
        case Role::PerHectare:
        case Role::DeadPerHectare:
        case Role::Cover:
            return nearlyAll([](const std::string& cell) { return quantityIn(cell).has_value(); }) &&
                   numbersSuit(role, column, bareSizesIn(sample, column));
        default:
            return true;
    }
}

}  // namespace verdure
