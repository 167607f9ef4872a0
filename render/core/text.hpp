#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace verdure {

std::string lowerCase(std::string_view text);

/// Enough of a caller's text to recognise it by in a message.
std::string excerpt(std::string_view text);

/// Takes the user, the password and the query out of each URL in a message, since they may be secrets.
std::string withoutUrlSecrets(std::string message);

bool isAmong(std::string_view name, std::span<const std::string> names);

template <typename Map>
std::vector<std::string> keysOf(const Map& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.push_back(entry.first);
    return keys;
}

/// What to tell someone who typed an unknown name: "did you mean 'oak'?", or else the known names.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

}  // namespace verdure
