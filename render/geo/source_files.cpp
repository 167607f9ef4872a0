#include "render/geo/source_files.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include <filesystem>
#include <map>
#include <set>

#include "render/core/hash.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/geo/remote_files.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostHashedBytes = 64 << 20;
/// A larger file on a server is not fetched whole just to stamp it, if the server says when it changed.
constexpr uint64_t kMostFetchedBytes = 1 << 20;

bool isFile(const std::string& name) {
    VSIStatBufL status{};
    return VSIStatL(name.c_str(), &status) == 0 && VSI_ISREG(status.st_mode);
}

/// Of `/vsizip/a.zip/b.tif` or `/vsizip/{a.zip}/b.tif`, without that prefix. The archive may lie in another.
std::string archiveOf(const std::string& path) {
    if (path.starts_with('{')) return containerOf(path.substr(1, path.rfind('}') - 1));
    std::string name = path.starts_with("vsi") ? '/' + path : path;
    for (fs::path start = name; start.has_relative_path(); start = start.parent_path()) {
        if (isFile(start)) return containerOf(start);
    }
    return name;
}

std::vector<std::string> ownFilesOf(GDALDataset& dataset) {
    const CPLStringList list(dataset.GetFileList());
    std::vector<std::string> names(list.List(), list.List() + list.size());
    for (char** item = dataset.GetMetadata(kUnlistedFilesDomain); item != nullptr && *item != nullptr; ++item)
        names.emplace_back(CPLParseNameValue(*item, nullptr));
    if (names.empty()) names.emplace_back(dataset.GetDescription());
    std::error_code ignored;
    if (names.size() > 1 || !fs::is_directory(names.front(), ignored)) return names;
    // The driver reads a folder, and does not say which of its files.
    const std::set<fs::path> inside(fs::directory_iterator(names.front(), ignored), {});
    return {inside.begin(), inside.end()};
}

/// Walks from a dataset to its sources, and theirs.
class SourceWalk {
public:
    void visit(GDALDataset& dataset) {
        const bool hasSources = std::string_view(dataset.GetDriverName()).ends_with("VRT");
        for (const std::string& name : ownFilesOf(dataset)) {
            if (!seen_.insert(name).second) continue;
            names_.push_back(name);
            if (!hasSources || name == dataset.GetDescription()) continue;
            const GDALDatasetUniquePtr source(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR,
                                                                nullptr, nullptr, namesakesOf(name).List()));
            if (source) visit(*source);
        }
    }

    const std::vector<std::string>& names() const { return names_; }

private:
    /// The files in its folder whose names start with its stem, in any case. Given those, GDAL neither lists
    /// the folder again nor asks for some fifty possible sidecars. Empty if it lies in no plain folder.
    CPLStringList namesakesOf(const fs::path& file) {
        const auto [entry, isNew] = folders_.try_emplace(file.parent_path());
        std::multimap<std::string, std::string>& listing = entry->second;
        if (std::error_code ignored; isNew) {
            for (const fs::path& path : fs::directory_iterator(fs::path(".") / file.parent_path(), ignored))
                listing.emplace(lowerCase(path.filename().string()), path.filename());
        }
        const std::string stem = lowerCase(file.stem().string());
        CPLStringList namesakes;
        for (auto next = listing.lower_bound(stem); next != listing.end() && next->first.starts_with(stem);
             ++next)
            namesakes.AddString(next->second.c_str());
        return namesakes;
    }

    std::set<std::string> seen_;
    std::vector<std::string> names_;
    std::map<fs::path, std::multimap<std::string, std::string>> folders_;  ///< Names by their lower case.
};

/// Empty unless the server gives one that changes with every byte.
std::string strongEtagOf(const std::string& url) {
    const CPLStringList headers(VSIGetFileMetadata(url.c_str(), "HEADERS", nullptr));
    const std::string tag = headers.FetchNameValueDef("ETag", "");
    return tag.starts_with("W/") ? "" : tag;
}

uint64_t contentHashOf(const std::string& file) {
    GByte* bytes = nullptr;
    vsi_l_offset size = 0;
    if (VSIIngestFile(nullptr, file.c_str(), &bytes, &size, kMostHashedBytes) == 0) {
        if (isRemote(file)) failReading(file, "cannot read it");
        return 0;
    }
    const std::unique_ptr<GByte, decltype(&VSIFree)> owned(bytes, &VSIFree);
    return hashBytes({reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
}

std::string stampOfFile(const std::string& file, uint64_t& hashableBytes) {
    VSIStatBufL status{};
    if (VSIStatL(file.c_str(), &status) != 0 || !VSI_ISREG(status.st_mode)) return "none";
    const auto bytes = static_cast<uint64_t>(status.st_size);
    const bool remote = isRemote(file);
    if (const std::string tag = remote ? strongEtagOf(file) : ""; !tag.empty())
        return fmt::format("{} {}", bytes, tag);
    if (bytes > hashableBytes || (remote && bytes > kMostFetchedBytes && status.st_mtime != 0))
        return fmt::format("{} {}.{}", bytes, status.st_mtime, status.st_mtim.tv_nsec);
    hashableBytes -= bytes;
    return std::to_string(contentHashOf(file));
}

}  // namespace

std::string containerOf(const std::string& name) {
    for (const std::string_view prefix : {"/vsizip/", "/vsitar/", "/vsigzip/", "/vsi7z/", "/vsirar/"}) {
        if (name.starts_with(prefix)) return archiveOf(name.substr(prefix.size()));
    }
    if (name.starts_with("/vsisubfile/")) return containerOf(name.substr(name.find(',') + 1));
    if (name.starts_with("/vsi") || name.find("://") != std::string::npos || isFile(name)) return name;
    const CPLStringList parts(CSLTokenizeString2(name.c_str(), ":", CSLT_HONOURSTRINGS));
    for (int index = 1; index < parts.size(); ++index) {
        if (isFile(parts[index])) return containerOf(parts[index]);
    }
    return name;
}

std::vector<std::string> noteSourceFiles(GDALDataset& dataset) {
    SourceWalk walk;
    walk.visit(dataset);
    std::set<std::string> seen;
    std::vector<std::string> files;
    for (const std::string& name : walk.names()) {
        if (std::string file = containerOf(name); seen.insert(file).second) files.push_back(std::move(file));
    }
    for (const std::string& file : files) noteInputFile(file);
    return files;
}

std::string stampOfFiles(std::span<const std::string> files) {
    uint64_t hashableBytes = kMostHashedBytes;
    std::string stamps;
    for (const std::string& file : files) {
        // Some formats, such as SRTM's, take their place on the Earth from their names.
        stamps += fmt::format("{} {} ", fs::path(file).filename().string(), stampOfFile(file, hashableBytes));
    }
    return stamps;
}

NoFolderListing::NoFolderListing(size_t fileCount) {
    if (fileCount <= kFewFiles) return;
    option_ = std::make_unique<CPLConfigOptionSetter>("GDAL_DISABLE_READDIR_ON_OPEN", "TRUE",
                                                      /*bSetOnlyIfUndefined=*/true);
}

NoFolderListing::~NoFolderListing() = default;

}  // namespace verdure
