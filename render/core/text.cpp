#include "render/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace verdure {
namespace {

/// Levenshtein's distance.
size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < row.size(); ++column) {
            const size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string excerpt(std::string_view text) {
    constexpr size_t kLongest = 80;
    return std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}

std::string withoutUrlSecrets(std::string message) {
    for (const std::string_view start : {"://", "/vsicurl"}) {
        for (size_t at = 0; (at = message.find(start, at)) != std::string::npos;) {
            at += start.size();
            std::string url = message.substr(at, message.find_first_of(" \t\n'\"`", at) - at);
            const size_t length = url.size();
            url = url.substr(0, url.find('?'));
            message.replace(at, length, url.substr(url.rfind('@', url.find('/')) + 1));
        }
    }
    return message;
}

bool isAmong(std::string_view name, std::span<const std::string> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::string suggestion(std::string_view typed, std::span<const std::string> known) {
    if (known.empty()) return "there are none";
    constexpr size_t kLongestName = 64;
    const std::string lower = lowerCase(typed.substr(0, kLongestName));
    const auto nearest = std::min_element(known.begin(), known.end(), [&](const auto& a, const auto& b) {
        return editDistance(lower, a) < editDistance(lower, b);
    });
    if (editDistance(lower, *nearest) <= std::max<size_t>(2, std::max(lower.size(), nearest->size()) / 2)) {
        return fmt::format("did you mean '{}'?", *nearest);
    }
    return fmt::format("use one of: {}", fmt::join(known, ", "));
}

}  // namespace verdure
