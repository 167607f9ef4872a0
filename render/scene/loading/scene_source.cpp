#include "render/scene/loading/scene_source.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/embedded.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/species/species_file.hpp"

namespace verdure {
namespace {

bool hasKeyOfOnly(const JsonReader& root, const std::vector<std::string>& own,
                  const std::vector<std::string>& others) {
    return std::ranges::any_of(
        root.keys(), [&](const std::string& key) { return isAmong(key, own) && !isAmong(key, others); });
}

}  // namespace

JsonFileKind kindOfJsonFile(const std::filesystem::path& path) {
    const JsonReader root = JsonReader::parse(readFile(path, kMaxSceneFileBytes), path.string());
    const nlohmann::json& json = root.json();
    if (!json.is_object() || json.contains("classes") || json.contains("op") || json.contains("edits"))
        return JsonFileKind::Other;
    // Both kinds have a `forest`: a scene's holds its cover, and a species' its height there.
    const nlohmann::json forest = json.value("forest", nlohmann::json());
    if (hasKeyOfOnly(root, sceneFileKeys(), speciesFileKeys()) || forest.contains("cover"))
        return JsonFileKind::Scene;
    if (hasKeyOfOnly(root, speciesFileKeys(), sceneFileKeys()) || forest.contains("height_m"))
        return JsonFileKind::Species;
    return json.contains("version") ? JsonFileKind::Scene : JsonFileKind::Other;
}

std::vector<std::string> builtInSceneNames() {
    return embeddedStems("config/scenes");
}

std::optional<SceneFile> builtInSceneFile(const std::string& name) {
    const std::optional<std::string_view> text = findEmbedded(fmt::format("config/scenes/{}.json", name));
    if (!text) return std::nullopt;
    return parseSceneFile(*text, name, {});
}

SceneFile sceneFileNamed(const std::string& name) {
    std::optional<SceneFile> builtIn = builtInSceneFile(name);
    return builtIn ? *std::move(builtIn) : readSceneFile(name);
}

std::shared_ptr<const Scene> openSceneNamed(const std::string& name) {
    return openScene(std::filesystem::path(name).stem(), sceneFileNamed(name));
}

}  // namespace verdure
