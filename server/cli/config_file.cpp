#include "server/cli/config_file.hpp"

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/places/place.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxBytes = 1 << 20;
constexpr size_t kMaxItems = 10'000;

std::string wordOf(const JsonReader& value) {
    return value.json().is_number() || value.json().is_boolean() ? value.json().dump() : value.text();
}

std::vector<std::string> wordsOf(const JsonReader& value) {
    if (!value.json().is_array()) return {wordOf(value)};
    std::vector<std::string> words;
    for (const JsonReader& item : value.items(0, kMaxItems)) words.push_back(wordOf(item));
    return words;
}

/// The parser quotes the text at which it stopped, which here may be a secret.
JsonReader parsedQuietly(const std::filesystem::path& path) try {
    return JsonReader::parse(readFile(path, kMaxBytes), path.string());
} catch (const InputError& error) {
    const std::string message = error.what();
    throw InputError(message.substr(0, message.find("; last read")));
}

}  // namespace

std::map<std::string, std::vector<std::string>> readConfigFile(const std::filesystem::path& path,
                                                               const std::vector<std::string>& known) {
    const JsonReader root = parsedQuietly(path);
    root.allowOnly(known);
    std::map<std::string, std::vector<std::string>> settings;
    for (const std::string& key : root.keys()) {
        if (isAmong(key, known)) settings[key] = wordsOf(root.at(key));
    }
    for (std::string& scene : settings["scenes"]) {
        if (!isAmong(scene, builtInSceneNames()) && !isPlaceName(scene)) scene = path.parent_path() / scene;
    }
    for (const char* key : {"mirror", "sources", "store"}) {
        for (std::string& name : settings[key]) {
            if (name.find("://") == std::string::npos) name = path.parent_path() / name;
        }
    }
    return settings;
}

}  // namespace verdure::cli
