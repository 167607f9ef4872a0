#include "render/inventory/columns/position_columns.hpp"

#include <algorithm>
#include <set>

#include "render/core/statistics.hpp"
#include "render/inventory/columns/cell_values.hpp"
#include "render/inventory/columns/evidence.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

/// The keys of two headers that go together.
struct Axes {
    std::string x, y;
    bool degrees;
    bool inLongerNames;  ///< They also pair two names that are otherwise equal, such as tree_x and tree_y.
};

std::vector<Axes> readAxes() {
    std::vector<Axes> all;
    for (const JsonReader& entry : itemsAt(treeConfig("columns"), "axes")) {
        entry.allowOnly({"x", "y", "degrees", "in_longer_names"});
        all.push_back({keyOf(entry.at("x").text()), keyOf(entry.at("y").text()),
                       entry.find("degrees").has_value(), entry.find("in_longer_names").has_value()});
    }
    return all;
}

const std::vector<Axes>& knownAxes() {
    static const std::vector<Axes> kAxes = readAxes();
    return kAxes;
}

std::vector<Column> axisNamed(const Header& header, const std::string& key, bool degrees) {
    return header.named(key, {.degrees = degrees}, !degrees);
}

/// Of `X`, `x` and `y`, the pair is the two in one letter case that are not row numbers.
void addNamedPairs(const Header& header, Sample sample, const Axes& axes,
                   std::vector<PositionColumns>& pairs) {
    std::vector<PositionColumns> found;
    for (const Column& x : axisNamed(header, axes.x, axes.degrees)) {
        for (const Column& y : axisNamed(header, axes.y, axes.degrees)) found.push_back({x, y});
    }
    const auto isCapital = [](const Column& column) { return column.name.front() < 'a'; };
    std::ranges::stable_sort(found, {}, [&](const PositionColumns& pair) {
        return std::pair(isCapital(*pair.x) != isCapital(*pair.y), holdsRowNumbers(sample, *pair.x));
    });
    if (!found.empty()) pairs.push_back(found.front());
}

void addLongerPairs(const Header& header, const Axes& axes, std::vector<PositionColumns>& pairs) {
    const std::vector<std::string>& keys = header.keys();
    for (size_t index = 0; index < keys.size(); ++index) {
        const std::string& key = keys[index];
        for (size_t at = key.find(axes.x); at != std::string::npos; at = key.find(axes.x, at + 1)) {
            const auto other = std::ranges::find(keys, std::string(key).replace(at, axes.x.size(), axes.y));
            if (other == keys.end() || key == axes.x) continue;
            PositionColumns pair{header.at(index), header.at(other - keys.begin())};
            pair.x->degrees = pair.y->degrees = axes.degrees;
            pairs.push_back(std::move(pair));
        }
    }
}

std::optional<Column> firstAxis(const Header& header, std::string Axes::*axis) {
    for (const Axes& axes : knownAxes()) {
        const std::vector<Column> columns = axisNamed(header, axes.*axis, axes.degrees);
        if (!columns.empty()) return columns.front();
    }
    return std::nullopt;
}

std::vector<dvec2> pairsIn(Sample sample, const Column& column) {
    std::vector<dvec2> pairs;
    for (const TableRow& row : sample) {
        if (const std::optional<dvec2> pair = pairIn(row.cells[column.index])) pairs.push_back(*pair);
    }
    return pairs;
}

/// The surest candidate comes first.
std::vector<PositionColumns> candidatesIn(const Header& header, Sample sample, bool preferDegrees) {
    std::vector<PositionColumns> pairs;
    for (const Axes& axes : knownAxes()) addNamedPairs(header, sample, axes, pairs);
    std::stable_partition(pairs.begin(), pairs.end(),
                          [&](const PositionColumns& pair) { return pair.x->degrees == preferDegrees; });
    const PositionColumns mixed{firstAxis(header, &Axes::x), firstAxis(header, &Axes::y)};
    if (pairs.empty() && mixed.x && mixed.y && mixed.x->degrees == mixed.y->degrees) pairs.push_back(mixed);
    for (const Axes& axes : knownAxes()) {
        if (axes.inLongerNames) addLongerPairs(header, axes, pairs);
    }
    for (const Column& column : header.candidates(Role::Position)) {
        if (2 * pairsIn(sample, column).size() >= filledIn(sample, column)) pairs.push_back({.both = column});
    }
    if (pairs.empty()) pairs.push_back(mixed);
    return pairs;
}

size_t distinctPlaces(Sample sample, const PositionColumns& columns) {
    std::set<std::pair<std::string_view, std::string_view>> places;
    for (const TableRow& row : sample) {
        const std::string& x = row.cells[columns.both ? columns.both->index : columns.x->index];
        const std::string& y = columns.both ? x : row.cells[columns.y->index];
        if (columns.both ? pairIn(x).has_value() : quantityIn(x) && quantityIn(y)) places.emplace(x, y);
    }
    return places.size();
}

/// A plot's position repeats for all its stems, so columns that tell far fewer places apart are passed over.
PositionColumns bestOf(const std::vector<PositionColumns>& candidates, Sample sample) {
    if (candidates.size() == 1) return candidates.front();
    std::vector<size_t> places;
    places.reserve(candidates.size());
    for (const PositionColumns& candidate : candidates) places.push_back(distinctPlaces(sample, candidate));
    const size_t most = std::ranges::max(places);
    const auto best = std::ranges::find_if(places, [&](size_t count) { return 2 * count > most; });
    return candidates[best == places.end() ? 0 : best - places.begin()];
}

/// Metres on a plot spread over many units, and the degrees of a town over less than one.
bool areDegrees(const std::vector<dvec2>& pairs) {
    std::vector<double> xs, ys;
    for (const dvec2 pair : pairs) {
        xs.push_back(pair.x);
        ys.push_back(pair.y);
    }
    const dvec2 middle(quantileOf(xs, 0.5), quantileOf(ys, 0.5));
    const size_t near =
        std::ranges::count_if(pairs, [&](dvec2 pair) { return glm::distance(pair, middle) < 1; });
    return Box2{dvec2(-180), dvec2(180)}.contains(middle) && 2 * near > pairs.size();
}

/// WKT and GeoJSON put x first. Bare degrees have the latitude first, unless the header or the user says not.
void settleOrder(Column& column, Sample sample, std::string_view choice) {
    const std::vector<dvec2> pairs = pairsIn(sample, column);
    const auto isMarkedUp = [&](const TableRow& row) {
        const std::string& cell = row.cells[column.index];
        return keyOf(cell).find("point") != std::string::npos || cell.find('[') != std::string::npos;
    };
    const size_t pastPoles = std::ranges::count_if(pairs, [](dvec2 pair) { return std::abs(pair.x) > 90; });
    column.degrees = areDegrees(pairs);
    column.yFirst = column.yFirst && column.degrees && 2 * pastPoles < pairs.size() &&
                    std::ranges::none_of(sample, isMarkedUp);
    if (choice.ends_with(":xy") || choice.ends_with(":yx")) column.yFirst = choice.ends_with(":yx");
}

/// The user may be putting swapped axes right, so the name of either axis shows degrees or a unit.
std::optional<Column> chosenAxis(const Header& header, Role role, const std::string& choice,
                                 const std::vector<PositionColumns>& candidates) {
    std::optional<Column> column = header.chosen(role, choice);
    if (!column) return column;
    std::vector<Column> known;
    for (const PositionColumns& pair : candidates) {
        if (pair.x && pair.y) known.insert(known.end(), {*pair.x, *pair.y});
    }
    for (const Axes& axes : knownAxes()) {
        for (const std::string& key : {axes.x, axes.y})
            std::ranges::copy(axisNamed(header, key, axes.degrees), std::back_inserter(known));
    }
    if (const auto found = std::ranges::find(known, column->index, &Column::index); found != known.end()) {
        column->degrees = found->degrees;
        if (!column->unit) column->unit = found->unit;
    }
    return column;
}

}  // namespace

PositionColumns choosePositionColumns(const Header& header, Sample sample, const TableLayer& layer,
                                      bool preferDegrees) {
    const auto choiceFor = [&](Role role) {
        const auto found = layer.columns.find(nameOfRole(role));
        return found != layer.columns.end() ? std::optional(found->second) : std::nullopt;
    };
    const std::optional<std::string> x = choiceFor(Role::X), y = choiceFor(Role::Y);
    const std::optional<std::string> both = choiceFor(Role::Position);
    const std::vector<PositionColumns> candidates = candidatesIn(header, sample, preferDegrees && !x && !y);
    PositionColumns best = x || y ? candidates.front() : bestOf(candidates, sample);
    if (x) best.x = chosenAxis(header, Role::X, *x, candidates);
    if (y) best.y = chosenAxis(header, Role::Y, *y, candidates);
    if (x || y || both) best.both.reset();
    if (both && !both->empty()) {
        best = {.both = header.chosen(Role::Position, *both)};
        if (best.both &&
            std::ranges::count(header.candidates(Role::Position), best.both->index, &Column::index) == 0)
            best.both->yFirst = true;
    }
    if (best.both) settleOrder(*best.both, sample, both.value_or(""));
    return best;
}

}  // namespace verdure
