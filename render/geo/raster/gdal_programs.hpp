// GDAL's programs, as functions that take the flags of their command lines. Each returns null if it fails,
// and CPLGetLastErrorMsg then says why.
#pragma once

#include <gdal_priv.h>

#include <array>
#include <filesystem>
#include <span>
#include <string>

namespace verdure {

GDALDatasetUniquePtr gdalTranslate(const std::string& output, GDALDataset& source, const std::string& flags);

/// The sources must outlive the result.
GDALDatasetUniquePtr gdalBuildVrt(const std::string& output, std::span<const GDALDatasetUniquePtr> sources,
                                  const std::string& flags);

/// Returns false if it fails.
bool gdalWarp(GDALDataset& output, GDALDataset& source, const std::string& flags);

std::array<double, 6> geoTransformOf(GDALDataset& dataset);

/// Closes a new file, since much of it is written only then. Throws std::runtime_error if that fails, or if
/// the file is null.
void finishFile(GDALDatasetUniquePtr file, const std::filesystem::path& path);

}  // namespace verdure
