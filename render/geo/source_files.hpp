// The files behind what GDAL opens. Their names are GDAL's, so they may lie in archives or on servers.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

class CPLConfigOptionSetter;
class GDALDataset;

namespace verdure {

/// A domain of metadata, whose values name files that a dataset reads although GDAL does not list them.
constexpr const char* kUnlistedFilesDomain = "VERDURE_FILES";

/// The file that holds a name's bytes: the archive of `/vsizip/a.zip/b.tif`, or the file of `GPKG:a.gpkg:b`.
std::string containerOf(const std::string& name);

/// Notes as inputs, and returns, the files that a dataset reads: its sidecars, and the sources of a VRT or a
/// mosaic, to any depth.
std::vector<std::string> noteSourceFiles(GDALDataset& dataset);

/// Changes when any of the files does. Small ones count by their content, so that a copy has the same stamp.
/// Large ones count by their size and time, and those on a server by their ETag.
std::string stampOfFiles(std::span<const std::string> files);

/// GDAL lists a folder whenever it opens a file there, which for a folder of tiles takes quadratic time.
/// While this exists, and if there are many files, this thread asks for each sidecar by name instead.
class NoFolderListing {
public:
    /// GDAL keeps this many of a mosaic's files open. With more, it reopens each at every sweep.
    static constexpr size_t kFewFiles = 100;

    explicit NoFolderListing(size_t fileCount);
    ~NoFolderListing();
    NoFolderListing(const NoFolderListing&) = delete;
    NoFolderListing& operator=(const NoFolderListing&) = delete;

private:
    std::unique_ptr<CPLConfigOptionSetter> option_;
};

}  // namespace verdure
