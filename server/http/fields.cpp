#include "server/http/fields.hpp"

#include <fmt/chrono.h>

namespace verdure::http {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> itemsOf(std::string_view list, char separator) {
    std::vector<std::string> items;
    for (size_t start = 0; start <= list.size();) {
        const size_t end = std::min(list.find(separator, start), list.size());
        items.emplace_back(trimmed(list.substr(start, end - start)));
        start = end + 1;
    }
    return items;
}

void appendItem(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

std::string dateField(std::chrono::system_clock::time_point time) {
    return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT",
                       fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

}  // namespace verdure::http
