#include "render/inventory/plan_words.hpp"

#include <map>

#include "render/core/json_reader.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

using MeaningsByKey = std::map<std::string, std::string>;

std::map<std::string, MeaningsByKey> readTopics() {
    const JsonReader file = embeddedJson("config/plans/words.json");
    std::map<std::string, MeaningsByKey> topics;
    for (const std::string& topic : file.keys()) {
        if (topic == "about") continue;
        for (const std::string& meaning : file.at(topic).keys()) {
            topics[topic][keyOf(meaning)] = meaning;
            for (const JsonReader& word : file.at(topic).at(meaning).items(0, 100))
                topics[topic][keyOf(word.text())] = meaning;
        }
    }
    return topics;
}

}  // namespace

std::optional<std::string> meaningInPlan(const std::string& topic, std::string_view word) {
    static const std::map<std::string, MeaningsByKey> kTopics = readTopics();
    if (const size_t dash = word.find(" - "); dash != std::string_view::npos) word.remove_prefix(dash);
    const MeaningsByKey& meanings = kTopics.at(topic);
    const auto found = meanings.find(keyOf(word));
    return found == meanings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace verdure
