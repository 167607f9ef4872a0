// The syntax of header fields' values, from RFC 9110.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace verdure::http {

std::string_view trimmed(std::string_view text);

/// The items of a list, without the space round them. There is always at least one.
std::vector<std::string> itemsOf(std::string_view list, char separator = ',');
void appendItem(std::string& list, std::string_view item);

/// Such as "Sun, 06 Nov 1994 08:49:37 GMT".
std::string dateField(std::chrono::system_clock::time_point time);

}  // namespace verdure::http
