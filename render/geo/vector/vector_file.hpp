// The features of one layer of any vector file that GDAL opens.
#pragma once

#include <ogrsf_frmts.h>

#include "render/geo/vector/table.hpp"

namespace verdure {

TableShapes shapesOf(OGRwkbGeometryType type);
std::vector<std::string> fieldNamesOf(OGRLayer& layer);

/// Read once, from the top. Every fault is an InputError that names the file.
class VectorFile {
public:
    /// It chooses among several layers as `openTable` does.
    VectorFile(const TableSource& source, TableShapes wanted, const HeaderTest& isHeader = {});

    std::vector<std::string> layerNames() const;
    OGRLayer& layer() const { return *layer_; }
    std::optional<Crs> crs() const { return Crs::fromReference(layer_->GetSpatialRef()); }
    /// Null after the last.
    OGRFeatureUniquePtr next();
    size_t featuresRead() const { return featuresRead_; }

    [[noreturn]] void fail(std::string_view problem) const;
    /// Throws an error that names the feature that `next` returned last.
    [[noreturn]] void failAtFeature(std::string_view problem) const;

private:
    OGRLayer& chooseLayer(const std::string& name, TableShapes wanted, const HeaderTest& isHeader) const;

    std::filesystem::path path_;
    GDALDatasetUniquePtr dataset_;
    OGRLayer* layer_ = nullptr;
    size_t featuresRead_ = 0;
};

}  // namespace verdure
