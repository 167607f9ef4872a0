#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace verdure {

/// What reading a user's files found, for a person.
struct InventoryReport {
    std::vector<std::string> found;  ///< Each starts with its label and a tab, or with a tab alone.
    std::vector<std::string> assumed;
    std::vector<std::string> warnings;
    /// Questions that the files leave open. No new scene is drafted while there is one, but a scene that
    /// already exists opens with the cautious reading and a warning.
    std::vector<std::string> doubts;

    void addDoubt(const std::string& question, std::string_view cautiousReading) {
        doubts.push_back(question);
        warnings.push_back(fmt::format("{}; until then, {}", question, cautiousReading));
    }
    void addDetails(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) found.push_back('\t' + line);
    }
    void add(std::string heading, const InventoryReport& part) {
        found.push_back(std::move(heading));
        found.insert(found.end(), part.found.begin(), part.found.end());
        assumed.insert(assumed.end(), part.assumed.begin(), part.assumed.end());
        warnings.insert(warnings.end(), part.warnings.begin(), part.warnings.end());
        doubts.insert(doubts.end(), part.doubts.begin(), part.doubts.end());
    }
};

/// Counts the rows that something befell.
struct RowTally {
    size_t count = 0;
    std::string first;

    template <typename Place>
    void add(Place placeOfRow) {
        if (count++ == 0) first = placeOfRow();
    }
    void warn(InventoryReport& report, const std::string& file, std::string_view what) const {
        if (count == 0) return;
        report.warnings.push_back(count == 1
                                      ? fmt::format("{}: 1 row ({}) {}", file, first, what)
                                      : fmt::format("{}: {} rows (from {}) {}", file, count, first, what));
    }
};

}  // namespace verdure
