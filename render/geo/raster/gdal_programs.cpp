#include "render/geo/raster/gdal_programs.hpp"

#include <fmt/core.h>
#include <gdal_utils.h>

namespace verdure {
namespace {

template <typename Options, typename Make>
auto optionsOf(const std::string& flags, Make make, void (*release)(Options*)) {
    CPLStringList words(CSLTokenizeString(flags.c_str()));
    return std::unique_ptr<Options, decltype(release)>(make(words.List(), nullptr), release);
}

}  // namespace

GDALDatasetUniquePtr gdalTranslate(const std::string& output, GDALDataset& source, const std::string& flags) {
    const auto options = optionsOf(flags, GDALTranslateOptionsNew, GDALTranslateOptionsFree);
    return GDALDatasetUniquePtr(
        GDALDataset::FromHandle(GDALTranslate(output.c_str(), &source, options.get(), nullptr)));
}

GDALDatasetUniquePtr gdalBuildVrt(const std::string& output, std::span<const GDALDatasetUniquePtr> sources,
                                  const std::string& flags) {
    const auto options = optionsOf(flags, GDALBuildVRTOptionsNew, GDALBuildVRTOptionsFree);
    std::vector<GDALDatasetH> handles;
    for (const GDALDatasetUniquePtr& source : sources) handles.push_back(source.get());
    return GDALDatasetUniquePtr(GDALDataset::FromHandle(GDALBuildVRT(
        output.c_str(), static_cast<int>(handles.size()), handles.data(), nullptr, options.get(), nullptr)));
}

bool gdalWarp(GDALDataset& output, GDALDataset& source, const std::string& flags) {
    const auto options = optionsOf(flags, GDALWarpAppOptionsNew, GDALWarpAppOptionsFree);
    GDALDatasetH handle = &source;
    return GDALWarp(nullptr, &output, 1, &handle, options.get(), nullptr) != nullptr;
}

std::array<double, 6> geoTransformOf(GDALDataset& dataset) {
    std::array<double, 6> transform{};
    dataset.GetGeoTransform(transform.data());
    return transform;
}

void finishFile(GDALDatasetUniquePtr file, const std::filesystem::path& path) {
    const bool made = file != nullptr;
    if (made) CPLErrorReset();
    file.reset();
    if (made && CPLGetLastErrorType() != CE_Failure) return;
    throw std::runtime_error(fmt::format("{}: cannot write it: {}", path.string(), CPLGetLastErrorMsg()));
}

}  // namespace verdure
