// The files that a model names: its textures, buffers and material libraries.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "render/species/source_material.hpp"

namespace verdure {

constexpr size_t kMaxModelBytes = size_t{256} << 20;

/// Finds a file as Windows would, where most models are made: in any letter case, and with either slash.
/// Exporters often write the path that a file had on the artist's computer, so its bare name is tried too.
/// An uploaded model finds nothing outside its upload.
std::optional<std::filesystem::path> findNamedFile(const std::filesystem::path& folder, std::string name);

/// Throws InputError if the file is missing.
SourcePicture readNamedTexture(const std::filesystem::path& folder, const std::string& name);

}  // namespace verdure
