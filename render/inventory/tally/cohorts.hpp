// From the rows of a tally to whole trees, which keep their numbers from one survey to the next.
#pragma once

#include <span>

#include "render/inventory/tree_records.hpp"

namespace verdure {

/// The trees that one row stands for. Their numbers are consecutive.
struct TallyCohort {
    uint32_t row;
    uint32_t firstTree;
    uint32_t count;
    YearSpan years;
};

/// Consecutive trees, with the largest size that they reach in any survey.
struct TreeRun {
    uint32_t firstTree;
    uint32_t count;
    float dbhCentimetres;
    float heightMetres;
    uint32_t name;  ///< The number of their species' name.
};

struct CountedTrees {
    std::vector<TallyCohort> cohorts;
    std::vector<TreeRun> runs;  ///< They hold each tree once.
    uint32_t trees = 0;         ///< How many stand in any survey.
    double worstError = 0;      ///< Of any survey's density or basal area, as a share of the list's own.
};

/// The rows of one stand of a tally, sorted for counting. It refers to the records, which must outlive it.
class StandCounter {
public:
    StandCounter(const TreeRecords& records, const Tally& tally, uint32_t stand, std::vector<uint32_t> rows);

    /// About how many trees a hectare stand in any of its surveys.
    double everPerHectare() const;

    /// Adds the trees of so much ground to `counted`.
    void count(double hectares, CountedTrees& counted) const;

private:
    /// The rows of one record in one survey that are all living or all not, with the largest trees first.
    struct Group {
        size_t firstRow, endRow;
        size_t survey, record;
        bool live;
        double perHectare = 0;
    };

    std::span<const uint32_t> rowsOf(const Group& group) const;
    std::vector<uint32_t> shareOut(const Group& group, uint32_t trees) const;
    double basalSquareMetresOf(const Group& group, uint32_t trees) const;
    std::vector<uint32_t> wholeCounts(double hectares, double& worstError) const;
    YearSpan yearsOf(const Group& group) const;

    const std::vector<ListedTree>& trees_;
    const Tally& tally_;
    const std::vector<int>& years_;
    std::vector<uint32_t> rows_;
    std::vector<Group> groups_;  ///< By survey, with the living first.
    size_t records_ = 0;
};

}  // namespace verdure
