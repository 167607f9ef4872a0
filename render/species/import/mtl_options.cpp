#include "render/species/import/mtl_options.hpp"

#include <charconv>

#include "render/core/text.hpp"

namespace verdure {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

std::string_view takeWord(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(kSpace));
    text.remove_prefix(word.size());
    return word;
}

/// Takes up to three numbers, of which the third is for textures with depth.
void takeNumbers(std::string_view& text, vec2& numbers) {
    for (int axis = 0; axis < 3; ++axis) {
        std::string_view rest = text;
        const std::string_view word = takeWord(rest);
        float number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size()) return;
        if (axis < 2) numbers[axis] = number;
        text = rest;
    }
}

std::string withoutPlacement(std::string_view statement, TexturePlacement& placement) {
    std::string kept;
    while (!statement.empty()) {
        const std::string_view before = statement;
        const std::string_view word = takeWord(statement);
        const size_t lengthAfterWord = statement.size();
        vec2 turbulence(0);
        if (word == "-s") takeNumbers(statement, placement.scale);
        if (word == "-o") takeNumbers(statement, placement.offset);
        if (word == "-t") takeNumbers(statement, turbulence);
        if (statement.size() == lengthAfterWord) kept += before.substr(0, before.size() - statement.size());
    }
    return kept;
}

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(kSpace) + 1));
}

}  // namespace

std::string takeTextureOptions(const std::string& library,
                               std::map<std::string, TexturePlacement>& placements) {
    std::string kept;
    std::string material;
    for (std::string_view rest = library; !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find_first_of("\r\n"), rest.size()) + 1);
        rest.remove_prefix(line.size());
        std::string_view arguments = line;
        const std::string keyword = lowerCase(takeWord(arguments));
        // A byte order mark may come before the first keyword.
        if (keyword.ends_with("newmtl")) material = trimmed(arguments);
        TexturePlacement placement;
        const bool isTexture = keyword.starts_with("map_") || keyword == "bump" || keyword == "norm";
        kept += isTexture ? withoutPlacement(line, placement) : std::string(line);
        if (keyword == "map_kd") placements[material] = placement;
        if (keyword == "map_d") placements.try_emplace(material, placement);
    }
    return kept;
}

}  // namespace verdure
