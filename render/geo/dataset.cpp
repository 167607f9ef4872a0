#include "render/geo/dataset.hpp"

#include <cpl_http.h>
#include <fmt/core.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <atomic>

#include "render/core/error.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/core/upload_paths.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {
namespace {

std::atomic<bool> triedToFetch = false;

const CPLStringList& driversForUploads() {
    static const CPLStringList kNames = [] {
        CPLStringList names;
        for (const JsonReader& name : embeddedJson("config/uploads.json").at("drivers").items(1, 100))
            names.AddString(name.text().c_str());
        return names;
    }();
    return kNames;
}

/// PROJ minds neither letter case, spaces nor the kind of a bracket or a quotation mark.
std::string withoutLayout(std::string_view text) {
    std::string bare = lowerCase(text);
    std::erase_if(bare, [](unsigned char letter) { return letter <= ' ' || letter == '"' || letter > '~'; });
    std::ranges::replace(bare, '(', '[');
    return bare;
}

void expectNoFileIn(const OGRSpatialReference* reference, const std::string& file) {
    if (reference == nullptr) return;
    const std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
    char* wkt = nullptr;
    reference->exportToWkt(&wkt, options.data());
    const std::unique_ptr<char, decltype(&VSIFree)> owner(wkt, &VSIFree);
    expectNoFileInCrs(wkt != nullptr ? wkt : "", file);
}

/// Even a TIFF can name its overviews, or the places of its pixels, as other files.
void expectSelfContained(GDALDataset& dataset, const std::string& file) {
    for (const char* domain : {"OVERVIEWS", "GEOLOCATION", kUnlistedFilesDomain}) {
        if (CSLCount(dataset.GetMetadata(domain)) > 0 ||
            dataset.GetMetadataItem("OVERVIEW_FILE", domain) != nullptr)
            throw InputError(
                fmt::format("{}: its {} metadata name another file, which an upload may not", file, domain));
    }
    expectNoFileIn(dataset.GetSpatialRef(), file);
    for (OGRLayer* layer : dataset.GetLayers()) expectNoFileIn(layer->GetSpatialRef(), file);
}

}  // namespace

std::unique_ptr<GDALDataset> openDataset(const std::string& name, unsigned flags,
                                         const char* const* options) {
    startGdal();
    const bool isUploaded = uploadFolderOf(name).has_value();
    std::unique_ptr<GDALDataset> dataset(
        GDALDataset::Open(name.c_str(), flags, isUploaded ? driversForUploads().List() : nullptr, options));
    if (dataset && isUploaded) expectSelfContained(*dataset, name);
    return dataset;
}

void expectNoFileInCrs(std::string_view text, const std::filesystem::path& file) {
    // GDAL takes a text for a CRS only if it has one of these.
    constexpr std::array kMarksOfCrs{"+proj", "+init", "projcs[", "geogcs[", "geoccs[", "_cs[", "crs["};
    // These are all the keys of a PROJ string that take a file, and the ways in which WKT can hold a file or
    // a key.
    constexpr std::array kMarksOfFile{
        "init=", "grids=", "file=", "model=", "parameterfile", "method[proj", "projection[proj"};
    std::string bare = withoutLayout(text);
    const auto holds = [&](const char* mark) { return bare.find(mark) != std::string::npos; };
    if (std::ranges::none_of(kMarksOfCrs, holds)) return;
    for (const std::string_view harmless : {"init=epsg:", "grids=@null+", "grids=@null]"}) {
        for (size_t at = bare.find(harmless); at != std::string::npos; at = bare.find(harmless, at))
            bare[at] = '_';
    }
    if (std::ranges::none_of(kMarksOfFile, holds)) return;
    throw InputError(fmt::format(
        "{}: its CRS names another file, which an upload may not; save it with an EPSG code", file.string()));
}

void barFetches() {
    const auto refuse = [](const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                           void* /*progressData*/, CPLHTTPFetchWriteFunc /*write*/, void* /*writeData*/,
                           void* /*ownData*/) {
        triedToFetch = true;
        auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
        result->nStatus = 1;
        return result;
    };
    CPLHTTPSetFetchCallback(refuse, nullptr);
}

bool hasTriedToFetch() {
    return triedToFetch;
}

}  // namespace verdure
