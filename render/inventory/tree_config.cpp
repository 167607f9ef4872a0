#include "render/inventory/tree_config.hpp"

#include <fmt/core.h>

#include "render/inventory/keys.hpp"

namespace verdure {

JsonReader treeConfig(std::string_view name) {
    constexpr int kVersion = 1;
    const std::string path = fmt::format("config/trees/{}.json", name);
    JsonReader root = embeddedJson(path);
    root.version(kVersion);
    return root;
}

std::vector<JsonReader> itemsAt(const JsonReader& object, const std::string& key) {
    constexpr size_t kMostItems = 10'000;
    const std::optional<JsonReader> array = object.find(key);
    return array ? array->items(1, kMostItems) : std::vector<JsonReader>();
}

std::vector<std::string> textsAt(const JsonReader& object, const std::string& key) {
    std::vector<std::string> texts;
    for (const JsonReader& item : itemsAt(object, key)) texts.push_back(item.text());
    return texts;
}

std::vector<std::string> keysAt(const JsonReader& object, const std::string& key) {
    std::vector<std::string> texts = textsAt(object, key);
    for (std::string& text : texts) text = keyOf(text);
    return texts;
}

Meanings meaningsAt(const JsonReader& object, const std::string& key) {
    Meanings meanings;
    const std::optional<JsonReader> group = object.find(key);
    if (!group) return meanings;
    for (const std::string& meaning : group->keys()) {
        for (const std::string& word : textsAt(*group, meaning)) {
            const size_t dots = word.find("..");
            if (dots == std::string::npos) {
                meanings[valueKeyOf(word)] = meaning;
                continue;
            }
            for (int number = std::stoi(word); number <= std::stoi(word.substr(dots + 2)); ++number)
                meanings.emplace(std::to_string(number), meaning);
        }
    }
    return meanings;
}

}  // namespace verdure
