// JSON to SceneFile. Every fault is an InputError that names the file and the key.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

constexpr Limits kAltitudeMetres{-11'000, 9000};

/// `source` is what messages call the text, and `folder` is where its relative paths start.
SceneFile parseSceneFile(std::string_view text, std::string source, std::filesystem::path folder);

SceneFile readSceneFile(const std::filesystem::path& path);

/// Tells a species file from a scene file, which is JSON too.
bool isSpeciesFile(const std::filesystem::path& path);

std::vector<std::string> builtInSceneNames();
/// Empty if no built-in scene has that name.
std::optional<SceneFile> builtInSceneFile(const std::string& name);

/// Opens a built-in scene, or else the scene file of that name, whose stem becomes its id.
std::shared_ptr<const Scene> openSceneNamed(const std::string& name);

}  // namespace verdure
