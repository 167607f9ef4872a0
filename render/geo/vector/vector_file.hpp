// The features of one layer of any vector file that GDAL opens.
#pragma once

#include <ogrsf_frmts.h>

#include "render/geo/vector/table.hpp"

namespace verdure {

TableShapes shapesOf(OGRwkbGeometryType type);

/// Read once, from the top. Every fault is an InputError that names the file.
class VectorFile {
public:
    /// Of several layers, takes the first with the `wanted` shapes.
    VectorFile(std::filesystem::path path, TableShapes wanted);

    OGRLayer& layer() const { return *layer_; }
    std::optional<Crs> crs() const { return Crs::fromReference(layer_->GetSpatialRef()); }
    /// Null after the last.
    OGRFeatureUniquePtr next();

    [[noreturn]] void fail(std::string_view problem) const;
    /// For the one that `next` gave last.
    [[noreturn]] void failAtFeature(std::string_view problem) const;

private:
    OGRLayer& chooseLayer(TableShapes wanted) const;

    std::filesystem::path path_;
    GDALDatasetUniquePtr dataset_;
    OGRLayer* layer_ = nullptr;
    size_t featuresRead_ = 0;
};

}  // namespace verdure
