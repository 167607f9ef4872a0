#include "render/geo/vector/vector_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/dataset.hpp"
#include "render/geo/gdal.hpp"
#include "render/geo/source_files.hpp"

namespace verdure {

TableShapes shapesOf(OGRwkbGeometryType type) {
    const OGRwkbGeometryType flat = OGR_GT_GetLinear(wkbFlatten(type));
    if (flat == wkbPoint || flat == wkbMultiPoint) return TableShapes::Points;
    if (flat == wkbLineString || flat == wkbMultiLineString) return TableShapes::Lines;
    return flat == wkbPolygon || flat == wkbMultiPolygon ? TableShapes::Polygons : TableShapes::None;
}

std::vector<std::string> fieldNamesOf(OGRLayer& layer) {
    std::vector<std::string> names;
    OGRFeatureDefn& fields = *layer.GetLayerDefn();
    names.reserve(fields.GetFieldCount());
    for (int index = 0; index < fields.GetFieldCount(); ++index)
        names.emplace_back(trimmed(fields.GetFieldDefn(index)->GetNameRef()));
    return names;
}

VectorFile::VectorFile(const TableSource& source, TableShapes wanted, const HeaderTest& isHeader)
    : path_(source.path) {
    CPLStringList options;
    options.SetNameValue("DATE_AS_STRING", "YES");  // Ids may look like dates.
    if (!source.encoding.empty()) options.SetNameValue("ENCODING", source.encoding.c_str());
    startGdal();
    CPLErrorReset();
    dataset_.reset(openDataset(path_, GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, options.List()).release());
    if (!dataset_) fail(fmt::format("cannot open it as a table or a vector file: {}", CPLGetLastErrorMsg()));
    noteSourceFiles(*dataset_);
    layer_ = &chooseLayer(source.table, wanted, isHeader);
}

std::vector<std::string> VectorFile::layerNames() const {
    std::vector<std::string> names;
    for (OGRLayer* layer : dataset_->GetLayers()) names.emplace_back(layer->GetName());
    return names;
}

OGRLayer& VectorFile::chooseLayer(const std::string& name, TableShapes wanted,
                                  const HeaderTest& isHeader) const {
    if (dataset_->GetLayerCount() == 0) fail("it has no layer");
    const auto firstThat = [&](auto suits) -> OGRLayer* {
        for (OGRLayer* layer : dataset_->GetLayers()) {
            if (suits(*layer)) return layer;
        }
        return nullptr;
    };
    if (!name.empty()) {
        if (OGRLayer* named =
                firstThat([&](OGRLayer& layer) { return lowerCase(layer.GetName()) == lowerCase(name); }))
            return *named;
        fail(fmt::format("it has no table '{}'; its tables are: {}", excerpt(name),
                         fmt::join(layerNames(), ", ")));
    }
    const auto firstWith = [&](TableShapes shapes) {
        return firstThat([&](OGRLayer& layer) { return shapesOf(layer.GetGeomType()) == shapes; });
    };
    const bool either = wanted == TableShapes::PointsOrOutlines;
    OGRLayer* found = firstWith(either ? TableShapes::Points : wanted);
    if (found == nullptr && either) found = firstWith(TableShapes::Polygons);
    if (found == nullptr && isHeader)
        found = firstThat([&](OGRLayer& layer) { return isHeader(fieldNamesOf(layer)); });
    if (found != nullptr) return *found;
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
