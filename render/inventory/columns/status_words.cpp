#include "render/inventory/columns/status_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/core/text.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {

const std::vector<std::string>& rowStatusNames() {
    static const std::vector<std::string> kNames{"live", "dead", "fallen", "absent"};
    return kNames;
}

StatusWords::StatusWords(const std::map<std::string, std::string>& stated, const TableFormat& format) {
    static const Meanings kUsual = meaningsAt(treeConfig("words"), "statuses");
    for (const auto& [word, meaning] : stated) known_[valueKeyOf(word)] = meaning;
    known_.insert(format.statuses.begin(), format.statuses.end());
    known_.insert(kUsual.begin(), kUsual.end());
}

std::optional<RowStatus> StatusWords::meaningOf(std::string_view word) {
    if (word.empty()) return RowStatus::Live;
    const auto found = seen_.find(word);
    return found != seen_.end() ? found->second : seen_.emplace(word, lookUp(word)).first->second;
}

std::optional<RowStatus> StatusWords::lookUp(std::string_view word) const {
    auto found = known_.find(valueKeyOf(word));
    // What follows a comma or a bracket is a remark, as in "Live, insect damaged".
    if (found == known_.end()) found = known_.find(keyOf(word.substr(0, word.find_first_of(",(:"))));
    if (found == known_.end()) return std::nullopt;
    return static_cast<RowStatus>(std::ranges::find(rowStatusNames(), found->second) -
                                  rowStatusNames().begin());
}

std::map<std::string, std::string> StatusWords::meanings() const {
    constexpr size_t kMostWords = 100;  // Free remarks could otherwise fill a scene file.
    std::map<std::string, std::string> meanings;
    for (const auto& [word, status] : seen_) {
        if (status && meanings.size() < kMostWords)
            meanings[word] = rowStatusNames()[static_cast<size_t>(*status)];
    }
    return meanings;
}

void StatusWords::tell(const std::string& file, const RowTally& unknownRows, InventoryReport& report) const {
    constexpr size_t kMostShown = 12;
    std::vector<std::string> unknown;
    for (const auto& [word, status] : seen_) {
        if (!status && unknown.size() < kMostShown) unknown.push_back(excerpt(word));
    }
    if (unknown.empty()) return;
    report.addDoubt(
        fmt::format("{}: {}: the status '{}' is not known; give --status WORD={} for each word, or "
                    "leave the column out with --column status=",
                    file, unknownRows.first, fmt::join(unknown, "', '"), fmt::join(rowStatusNames(), "|")),
        fmt::format("those {} rows are left out", unknownRows.count));
}

}  // namespace verdure
