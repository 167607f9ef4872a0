#include "render/inventory/columns/cell_values.hpp"

#include <algorithm>

#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/tree_config.hpp"

namespace verdure {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::optional<double> withEitherMark(std::string_view text) {
    std::string number(trimmed(text));
    std::ranges::replace(number, ',', '.');
    return plainNumber(number);
}

std::optional<double> middleOfClass(std::string_view text) {
    static const std::vector<std::string> kLinks = textsAt(treeConfig("words"), "between_bounds");
    for (const std::string& link : kLinks) {
        const size_t at = text.find(link, 1);
        if (at == std::string_view::npos) continue;
        const std::optional<double> low = withEitherMark(text.substr(0, at));
        const std::optional<double> high = withEitherMark(text.substr(at + link.size()));
        if (low && high && *low < *high) return (*low + *high) / 2;
    }
    return std::nullopt;
}

/// The runs of the text that consist of `characters`.
std::vector<std::string_view> runsOf(std::string_view text, std::string_view characters) {
    std::vector<std::string_view> runs;
    for (size_t start = 0; (start = text.find_first_of(characters, start)) != std::string_view::npos;) {
        runs.push_back(text.substr(start, text.find_first_not_of(characters, start) - start));
        start += runs.back().size();
    }
    return runs;
}

int yearOfNumber(double number) {
    constexpr double kFirstDay = 20'000;  // Spreadsheets count days from 1900.
    constexpr double kLastDay = 80'000;
    constexpr double kFirstCompactDate = 1e7;  // As in 20210801.
    if (number >= kFirstDay && number <= kLastDay) return 1900 + static_cast<int>((number - 1) / 365.25);
    return static_cast<int>(number >= kFirstCompactDate ? number / 1e4 : number);
}

}  // namespace

bool saysNothing(std::string_view cell) {
    static const std::vector<std::string> kWords = textsAt(treeConfig("words"), "nothing");
    const auto sameLetter = [](unsigned char typed, char known) { return std::tolower(typed) == known; };
    return std::ranges::any_of(
        kWords, [&](const std::string& word) { return std::ranges::equal(cell, word, sameLetter); });
}

std::optional<Quantity> quantityIn(std::string_view cell) {
    // An open class, such as "> 35 m", gives its bound.
    cell.remove_prefix(std::min(cell.find_first_not_of("<>=~ "), cell.size()));
    const size_t end = cell.find_last_of(kDigits) + 1;
    std::string_view ending = trimmed(cell.substr(end));
    if (ending.ends_with('.')) ending.remove_suffix(1);
    const std::optional<LengthUnit> unit =
        ending == "'" ? kFoot : (ending == "\"" ? kInch : lengthUnitNamed(ending));
    if (!unit && !ending.empty() && ending != "%") return std::nullopt;
    std::optional<double> value = withEitherMark(cell.substr(0, end));
    if (!value) value = middleOfClass(cell.substr(0, end));
    return value ? std::optional(Quantity{*value, unit}) : std::nullopt;
}

std::optional<dvec2> pairIn(std::string_view cell) {
    const size_t bracket = cell.find_last_of("([");
    if (bracket != cell.find_first_of("([")) return std::nullopt;  // It is an outline, or several points.
    if (bracket != std::string_view::npos)
        cell = cell.substr(bracket + 1, cell.find_first_of(")]", bracket) - bracket - 1);
    if (cell.find_first_not_of("0123456789.+-,; ") != std::string_view::npos) return std::nullopt;
    const bool decimalCommas = cell.find('.') == std::string_view::npos && std::ranges::count(cell, ',') > 1;
    std::vector<double> numbers;
    for (std::string_view run : runsOf(cell, decimalCommas ? "0123456789+-," : "0123456789+-.")) {
        if (run.ends_with(',')) run.remove_suffix(1);
        const std::optional<double> number = withEitherMark(run);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    const bool hasAltitude = numbers.size() == 3 && bracket != std::string_view::npos;
    return numbers.size() == 2 || hasAltitude ? std::optional(dvec2(numbers[0], numbers[1])) : std::nullopt;
}

std::optional<int> yearIn(std::string_view cell) {
    constexpr double kLastCompactDate = 1e8;
    if (const std::optional<double> number = plainNumber(cell))
        return *number >= 0 && *number < kLastCompactDate ? std::optional(yearOfNumber(*number))
                                                          : std::nullopt;
    const std::vector<std::string_view> runs = runsOf(cell, kDigits);
    const auto year = std::ranges::find(runs, size_t{4}, &std::string_view::size);
    if (year != runs.end()) return std::stoi(std::string(*year));
    if (runs.size() != 3 || runs.back().size() != 2) return std::nullopt;
    constexpr int kFirstShortYear = 69;  // As in POSIX's strptime.
    const int inCentury = std::stoi(std::string(runs.back()));
    return inCentury + (inCentury < kFirstShortYear ? 2000 : 1900);
}

}  // namespace verdure
