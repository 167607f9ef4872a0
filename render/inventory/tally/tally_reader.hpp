#pragma once

#include <set>

#include "render/inventory/columns/cells.hpp"
#include "render/inventory/tree_records.hpp"

namespace verdure {

/// Reads how many trees each row of a tally stands for, and in which stand and year, into a list's records.
class TallyReader {
public:
    TallyReader(const TableLayer& layer, const Table& table, const Columns& columns, CellReader& cells,
                TreeRecords& records);

    /// `tree` has the row's size and names. A row that is `gone` counts no trees, but shows that a survey was
    /// made.
    void add(const TableRow& row, ListedTree tree, bool gone);

    /// Settles the years. Refuses rows that must not be added up.
    void finish(InventoryReport& report);

private:
    /// A column whose value must be the same throughout one survey of a stand.
    struct RunColumn {
        Column column;
        std::map<std::pair<uint32_t, int>, std::string> bySurvey;
        std::map<uint32_t, std::set<std::string>> clashesByStand;
    };

    uint32_t standOf(const TableRow& row);
    uint64_t recordOf(const TableRow& row, const ListedTree& tree) const;
    std::optional<double> perHectareIn(const TableRow& row, Role role);
    void checkRuns() const;
    void settleYears(InventoryReport& report);
    void settleRecords();

    const Table& table_;
    const Columns& columns_;
    CellReader& cells_;
    TreeRecords& records_;
    Tally tally_;
    double plotHectares_;
    std::vector<Column> subplots_;
    std::vector<RunColumn> runs_;
    std::map<std::string, uint32_t> standsByKey_;
    RowTally uncounted_;
};

/// At most some dozens of names, for a message.
std::string namesText(const std::vector<std::string>& names);

}  // namespace verdure
