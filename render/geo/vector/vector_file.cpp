#include "render/geo/vector/vector_file.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {

TableShapes shapesOf(OGRwkbGeometryType type) {
    const OGRwkbGeometryType flat = OGR_GT_GetLinear(wkbFlatten(type));
    if (flat == wkbPoint || flat == wkbMultiPoint) return TableShapes::Points;
    return flat == wkbPolygon || flat == wkbMultiPolygon ? TableShapes::Polygons : TableShapes::None;
}

VectorFile::VectorFile(std::filesystem::path path, TableShapes wanted) : path_(std::move(path)) {
    const std::array<const char*, 2> options{"DATE_AS_STRING=YES", nullptr};  // Ids may look like dates.
    startGdal();
    CPLErrorReset();
    dataset_.reset(
        GDALDataset::Open(path_.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr, options.data()));
    if (!dataset_) fail(fmt::format("cannot open it as a table or a vector file: {}", CPLGetLastErrorMsg()));
    noteSourceFiles(*dataset_);
    layer_ = &chooseLayer(wanted);
}

OGRLayer& VectorFile::chooseLayer(TableShapes wanted) const {
    if (dataset_->GetLayerCount() == 0) fail("it has no layer");
    for (OGRLayer* layer : dataset_->GetLayers()) {
        if (shapesOf(layer->GetGeomType()) == wanted) return *layer;
    }
    return *dataset_->GetLayer(0);
}

OGRFeatureUniquePtr VectorFile::next() {
    ++featuresRead_;
    CPLErrorReset();
    OGRFeatureUniquePtr feature(layer_->GetNextFeature());
    if (CPLGetLastErrorType() == CE_Failure) failAtFeature(CPLGetLastErrorMsg());
    return feature;
}

void VectorFile::fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", path_.string(), problem));
}

void VectorFile::failAtFeature(std::string_view problem) const {
    fail(fmt::format("feature {}: {}", featuresRead_, problem));
}

}  // namespace verdure
