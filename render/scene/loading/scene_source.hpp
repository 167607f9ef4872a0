// What a name on the command line, or a file in a folder of scenes, stands for.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// `Other` is a legend, edits, a map of species' codes, settings, or the like.
enum class JsonFileKind : uint8_t { Scene, Species, Other };

/// By its keys. Throws InputError if it is not JSON.
JsonFileKind kindOfJsonFile(const std::filesystem::path& path);

std::vector<std::string> builtInSceneNames();
/// Empty if no built-in scene has that name.
std::optional<SceneFile> builtInSceneFile(const std::string& name);

/// Opens a built-in scene, or else the scene file of that name, whose stem becomes its id.
std::shared_ptr<const Scene> openSceneNamed(const std::string& name);

/// Reads the same, but opens none of its data.
SceneFile sceneFileNamed(const std::string& name);

}  // namespace verdure
