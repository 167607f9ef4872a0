// The one way in which a user's file reaches GDAL.
#pragma once

#include <filesystem>
#include <memory>

class GDALDataset;

namespace verdure {

/// As GDALDataset::Open, so it is null if that fails. An uploaded file meets only the drivers of
/// config/uploads.json, and throws InputError if it would make GDAL or PROJ open another file.
std::unique_ptr<GDALDataset> openDataset(const std::string& name, unsigned flags, const char* const* options);

/// Throws InputError if a text holds a CRS that asks PROJ for a file. `file` is where the text came from.
void expectNoFileInCrs(std::string_view text, const std::filesystem::path& file);

/// Makes GDAL's requests for whole URLs fail in this process from now on. The second function says whether
/// there has been one.
void barFetches();
bool hasTriedToFetch();

}  // namespace verdure
