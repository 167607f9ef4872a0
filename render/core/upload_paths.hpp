// Files that strangers sent are known by where they lie, so they stay untrusted in every program that opens
// them.
#pragma once

#include <filesystem>
#include <optional>

namespace verdure {

/// The name of a folder that holds one upload ends with this.
constexpr std::string_view kUploadSuffix = ".verdure-upload";

/// The innermost such folder on a path, as an absolute path.
std::optional<std::filesystem::path> uploadFolderOf(const std::filesystem::path& path);

/// It goes by the names alone, and so touches no file.
bool liesWithin(const std::filesystem::path& folder, const std::filesystem::path& path);

}  // namespace verdure
