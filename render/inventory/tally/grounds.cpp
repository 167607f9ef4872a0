#include "render/inventory/tally/grounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "render/core/error.hpp"
#include "render/inventory/tally/tally_reader.hpp"

namespace verdure {
namespace {

/// For each polygon, the stand that it takes.
using Matches = std::vector<std::optional<uint32_t>>;

std::string standsText(const Tally& tally) {
    std::vector<std::string> names(tally.stands.size());
    std::ranges::transform(tally.stands, names.begin(), &TalliedStand::name);
    return namesText(names);
}

size_t countOf(const Matches& matches) {
    return matches.size() - std::ranges::count(matches, std::optional<uint32_t>());
}

/// Of the polygons' two columns of names, the one that holds more of the tally's stands counts.
Matches matchByName(const Tally& tally, std::span<const StandRecord> polygons) {
    std::map<std::string, uint32_t> stands;
    for (uint32_t stand = 0; stand < tally.stands.size(); ++stand)
        stands[selectionKeyOf(tally.stands[stand].name)] = stand;
    stands.erase("");
    std::array<Matches, 2> matches;
    for (size_t column = 0; column < matches.size(); ++column) {
        for (const StandRecord& polygon : polygons) {
            const auto found = stands.find(selectionKeyOf(polygon.names.at(column)));
            matches.at(column).push_back(found != stands.end() ? std::optional(found->second) : std::nullopt);
        }
    }
    return std::ranges::max(matches, {}, countOf);
}

/// This serves a tally that shares no id with the polygons.
Matches matchAll(const Tally& tally, const std::string& file, const StandRecords& polygons,
                 InventoryReport& report) {
    std::vector<std::string> names;
    for (const StandRecord& polygon : polygons.stands) {
        const std::string& name = polygon.names[polygon.names[0].empty() ? 1 : 0];
        if (!name.empty()) names.push_back(name);
    }
    if (tally.stands.size() == 1 &&
        (tally.standColumn.empty() || names.empty() || polygons.stands.size() == 1)) {
        report.assumed.emplace_back(
            "the list holds for every polygon, since they share no stand's id; --column stand=NAME names "
            "one");
        Matches all(polygons.stands.size(), 0U);
        return all;
    }
    throw InputError(
        fmt::format("{}: none of its stands has a polygon in {}; give --column stand=NAME for the polygons' "
                    "column that holds these ids: {}{}{}",
                    file, polygons.place.file, standsText(tally),
                    names.empty() ? "" : "; the polygons have: ", namesText(names)));
}

void tellUnmatched(const Tally& tally, const std::string& file, const Matches& matches,
                   InventoryReport& report) {
    const std::set<std::optional<uint32_t>> matched(matches.begin(), matches.end());
    std::vector<std::string> names;
    for (uint32_t stand = 0; stand < tally.stands.size(); ++stand) {
        if (!matched.contains(stand)) names.push_back(tally.stands[stand].name);
    }
    if (!names.empty())
        report.warnings.push_back(
            fmt::format("{}: stands left out, as they have no polygon: {}", file, namesText(names)));
    if (const size_t others = matches.size() - countOf(matches); others > 0) {
        report.warnings.push_back(fmt::format(
            "{}: it has no rows for {} of the polygons, so their trees are generated", file, others));
    }
}

}  // namespace

TallyGround groundOnPlot(const Tally& tally, const std::string& file, const Box2& plot,
                         InventoryReport& report) {
    const size_t count = tally.stands.size();
    if (count > 1 && !tally.standsSelected) {
        throw InputError(
            fmt::format("{0}: it holds {1} stands; give --select {2}=VALUE for one of them, --stands for "
                        "their polygons, or "
                        "--column stand= to add all its rows up; the stands are: {3}",
                        file, count, tally.standColumn, standsText(tally)));
    }
    if (count > 1)
        report.assumed.push_back(
            fmt::format("the plot holds the mean of the {} stands that are selected", count));
    TallyGround ground{{{plot.min, {plot.max.x, plot.min.y}, plot.max, {plot.min.x, plot.max.y}, plot.min}},
                       std::vector<uint32_t>(count)};
    std::iota(ground.stands.begin(), ground.stands.end(), 0);
    return ground;
}

std::vector<TallyGround> takeGrounds(const Tally& tally, const std::string& file, StandRecords& polygons,
                                     InventoryReport& report) {
    Matches matches = matchByName(tally, polygons.stands);
    if (countOf(matches) == 0) matches = matchAll(tally, file, polygons, report);
    tellUnmatched(tally, file, matches, report);
    std::vector<TallyGround> grounds;
    std::vector<StandRecord> others;
    for (size_t index = 0; index < matches.size(); ++index) {
        if (const std::optional<uint32_t> stand = matches[index]) {
            grounds.push_back({std::move(polygons.stands[index].outline), {*stand}});
        } else {
            others.push_back(std::move(polygons.stands[index]));
        }
    }
    polygons.stands = std::move(others);
    return grounds;
}

}  // namespace verdure
