#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace verdure {

/// Throws InputError, naming the file, if it cannot be read or is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, size_t maxBytes);

/// The file appears whole or not at all. Throws InputError, naming it, if it cannot be written.
void writeFileWhole(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError if the folder that would hold a file is missing: better before long work than after.
void expectFolderFor(const std::filesystem::path& file);

}  // namespace verdure
