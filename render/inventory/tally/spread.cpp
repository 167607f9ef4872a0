#include "render/inventory/tally/spread.hpp"

#include <fmt/format.h>

#include <utility>

#include "render/core/error.hpp"
#include "render/inventory/tally/scatter.hpp"

namespace verdure {
namespace {

constexpr double kToleratedError = 0.03;

std::vector<StandCounter> countersOf(const TreeRecords& records, const Tally& tally) {
    std::vector<std::vector<uint32_t>> rows(tally.stands.size());
    for (uint32_t row = 0; row < tally.rows.size(); ++row) rows[tally.rows[row].stand].push_back(row);
    std::vector<StandCounter> counters;
    counters.reserve(rows.size());
    for (uint32_t stand = 0; stand < rows.size(); ++stand)
        counters.emplace_back(records, tally, stand, std::move(rows[stand]));
    return counters;
}

/// Stands that share a ground are averaged, so each one gets its part of the area.
double hectaresPerStand(const TallyGround& ground, const PolygonSampler& polygon) {
    return polygon.squareMetres() / 1e4 / static_cast<double>(ground.stands.size());
}

void checkLimit(const TreeRecords& records, std::span<const StandCounter> counters,
                std::span<const TallyGround> grounds) {
    std::vector<double> perHectare;
    for (const StandCounter& counter : counters) perHectare.push_back(counter.everPerHectare());
    double trees = 0;
    for (const TallyGround& ground : grounds) {
        const double hectares = hectaresPerStand(ground, PolygonSampler(ground.outline));
        for (const uint32_t stand : ground.stands) trees += hectares * perHectare[stand];
    }
    if (trees <= kMaxListedTrees) return;
    throw InputError(
        fmt::format("{}: it would expand to {:.0f} trees, and the limit is {}; {}, or check the column of "
                    "trees a hectare",
                    records.place.file, trees, kMaxListedTrees,
                    records.place.frame == Georeference::Frame::Plot ? "give a smaller --plot-size"
                                                                     : "choose fewer stands with --select"));
}

void tellError(const TreeRecords& records, double worstError, InventoryReport& report) {
    report.addDetails({fmt::format(
        "the living trees have the list's density and basal area to within {:.1f}%", 100 * worstError)});
    if (worstError <= kToleratedError) return;
    report.warnings.push_back(fmt::format(
        "{}: so few trees fit on {} that whole ones miss its density or basal area by up to {:.0f}%",
        records.place.file,
        records.place.frame == Georeference::Frame::Plot ? "a plot of this --plot-size" : "some polygons",
        100 * worstError));
}

}  // namespace

Spread spreadTally(const TreeRecords& records, const Tally& tally, std::span<const TallyGround> grounds,
                   InventoryReport& report) {
    const std::vector<StandCounter> counters = countersOf(records, tally);
    checkLimit(records, counters, grounds);
    CountedTrees counted;
    std::vector<dvec2> places;
    for (const TallyGround& ground : grounds) {
        const PolygonSampler polygon(ground.outline);
        if (polygon.squareMetres() == 0) continue;
        for (const uint32_t stand : ground.stands)
            counters[stand].count(hectaresPerStand(ground, polygon), counted);
        places.resize(counted.trees);
        scatterTrees(std::exchange(counted.runs, {}), polygon, records.texts,
                     hashOf(0x7a11, &ground - grounds.data()), places);
    }
    if (places.empty()) {
        throw InputError(
            fmt::format("{}: it counts less than one tree on so little ground; give a larger --plot-size, or "
                        "check the column of trees a hectare",
                        records.place.file));
    }
    tellError(records, counted.worstError, report);
    return {std::move(counted.cohorts), std::move(places)};
}

Box2 plotThatFits(const TreeRecords& records, const Tally& tally) {
    constexpr std::array kEnlargements{1.0, 1.5, 2.0, 3.0, 5.0, 10.0};
    constexpr double kMostTrees = 50'000;
    Box2 plot = records.place.bounds;
    if (tally.stands.size() > 1 && !tally.standsSelected) return plot;
    const std::vector<StandCounter> counters = countersOf(records, tally);
    double perHectare = 0;
    for (const StandCounter& counter : counters) perHectare += counter.everPerHectare();
    for (const double times : kEnlargements) {
        const Box2 larger{times * records.place.bounds.min, times * records.place.bounds.max};
        const double hectares = square(larger.size().x) / 1e4 / static_cast<double>(counters.size());
        if (hectares * perHectare > kMostTrees) break;
        plot = larger;
        CountedTrees counted;
        for (const StandCounter& counter : counters) counter.count(hectares, counted);
        if (counted.worstError <= kToleratedError) break;
    }
    return plot;
}

std::vector<ListedTree> treesOfYear(const Spread& spread, std::span<const ListedTree> rows, int year) {
    constexpr float kLeanDeviation = 0.012F;
    std::vector<ListedTree> trees;
    for (const TallyCohort& cohort : spread.cohorts) {
        if (!cohort.years.holds(year)) continue;
        for (uint32_t number = cohort.firstTree; number < cohort.firstTree + cohort.count; ++number) {
            const ListedTree own = treeAt(spread.places[number]);
            ListedTree& tree = trees.emplace_back(rows[cohort.row]);
            std::tie(tree.at, tree.yawRadians, tree.traits) = std::tie(own.at, own.yawRadians, own.traits);
            tree.number = number + 1;
            // The trees of one row have one size, and would look like copies if all stood upright too.
            Random random(own.traits);
            if (tree.status != TreeStatus::Fallen)
                tree.lean = kLeanDeviation * vec2{random.bell(), random.bell()};
        }
    }
    return trees;
}

}  // namespace verdure
