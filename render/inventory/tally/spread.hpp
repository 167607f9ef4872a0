// Spreads the trees of a tally over a plot, or over the polygons of its stands.
#pragma once

#include "render/inventory/report.hpp"
#include "render/inventory/tally/cohorts.hpp"
#include "render/inventory/tally/grounds.hpp"

namespace verdure {

/// Each tree has one place for all the surveys, so its size is that of one survey, whatever their number.
struct Spread {
    std::vector<TallyCohort> cohorts;
    std::vector<dvec2> places;  ///< By a tree's number.
};

/// Throws InputError, before any tree is placed, if there would be more of them than the limit.
Spread spreadTally(const TreeRecords& records, const Tally& tally, std::span<const TallyGround> grounds,
                   InventoryReport& report);

/// The tally's own plot, or a larger one if whole trees would miss its density or basal area on that.
Box2 plotThatFits(const TreeRecords& records, const Tally& tally);

/// The single trees of a year. `rows` are the tally's, which give them their sizes and species.
std::vector<ListedTree> treesOfYear(const Spread& spread, std::span<const ListedTree> rows, int year);

}  // namespace verdure
