// JSON to SceneFile. Every fault is an InputError that names the file and the key.
#pragma once

#include "render/core/json_reader.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

constexpr Limits kAltitudeMetres{-11'000, 9000};
constexpr size_t kMaxSceneFileBytes = 16 << 20;

/// Those of its top level.
std::vector<std::string> sceneFileKeys();

/// `source` is what messages call the text, and `folder` is where its relative paths start.
SceneFile parseSceneFile(std::string_view text, std::string source, std::filesystem::path folder);

SceneFile readSceneFile(const std::filesystem::path& path);

/// The values of `forest.height_scale`.
constexpr Limits kHeightScales{0.1, 3};
/// Reads the value of `forest.species`.
std::vector<SpeciesShare> readSpeciesShares(const JsonReader& array);

}  // namespace verdure
