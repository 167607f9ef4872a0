#include "render/inventory/keys.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>

#include "render/inventory/tree_config.hpp"

namespace verdure {
namespace {

using Letters = std::map<std::string, std::string, std::less<>>;

/// Takes one character from the start of UTF-8 text.
std::string_view takeCharacter(std::string_view& text) {
    size_t bytes = 1;
    while (bytes < text.size() && (text[bytes] & 0xc0) == 0x80) ++bytes;
    const std::string_view character = text.substr(0, bytes);
    text.remove_prefix(bytes);
    return character;
}

Letters readLetters() {
    const JsonReader table = treeConfig("words").at("letters");
    Letters letters;
    for (const std::string& plain : table.keys()) {
        const std::string characters = table.at(plain).text();
        for (std::string_view rest = characters; !rest.empty();) letters.emplace(takeCharacter(rest), plain);
    }
    return letters;
}

/// Keeps one space for each space or mark of punctuation.
std::string folded(std::string_view text) {
    static const Letters kLetters = readLetters();
    std::string plain;
    while (!text.empty()) {
        if (const auto letter = static_cast<unsigned char>(text.front()); letter < 128) {
            plain.push_back(std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ');
            text.remove_prefix(1);
            continue;
        }
        const std::string_view character = takeCharacter(text);
        const auto found = kLetters.find(character);
        plain += found != kLetters.end() ? found->second : character;
    }
    return plain;
}

}  // namespace

std::optional<double> plainNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

std::string keyOf(std::string_view name) {
    std::string key = folded(name);
    std::erase(key, ' ');
    return key;
}

std::string valueKeyOf(std::string_view value) {
    const std::optional<double> number = plainNumber(value);
    return number ? fmt::format("{}", *number) : keyOf(value);
}

std::vector<std::string> wordKeysOf(std::string_view name) {
    const std::string text = folded(name);
    std::vector<std::string> words;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find(' ', start), text.size());
        if (end > start) words.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return words;
}

}  // namespace verdure
