#pragma once

#include "render/inventory/columns/headers.hpp"
#include "render/inventory/report.hpp"

namespace verdure {

/// The three of TreeStatus come first, in their order.
enum class RowStatus : uint8_t { Live, Dead, Fallen, Absent };
/// The names are in the order of `RowStatus`.
const std::vector<std::string>& rowStatusNames();

/// Reads the words of a status column: the user's meanings first, then the format's, then the usual ones.
class StatusWords {
public:
    StatusWords(const std::map<std::string, std::string>& stated, const TableFormat& format);

    /// Empty for a word that is not known.
    std::optional<RowStatus> meaningOf(std::string_view word);

    /// The meaning of each known word that has been asked for.
    std::map<std::string, std::string> meanings() const;
    /// Raises a doubt if any word was not known.
    void tell(const std::string& file, const RowTally& unknownRows, InventoryReport& report) const;

private:
    std::optional<RowStatus> lookUp(std::string_view word) const;

    Meanings known_;
    std::map<std::string, std::optional<RowStatus>, std::less<>> seen_;
};

}  // namespace verdure
