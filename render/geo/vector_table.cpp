#include "render/geo/vector_table.hpp"

#include <fmt/core.h>
#include <ogrsf_frmts.h>

namespace verdure {
namespace {

TableShapes shapesOf(OGRwkbGeometryType type) {
    const OGRwkbGeometryType flat = OGR_GT_GetLinear(wkbFlatten(type));
    if (flat == wkbPoint || flat == wkbMultiPoint) return TableShapes::Points;
    return flat == wkbPolygon || flat == wkbMultiPolygon ? TableShapes::Polygons : TableShapes::None;
}

void addRings(const OGRGeometry& geometry, std::vector<Ring>& rings) {
    const std::unique_ptr<OGRGeometry> polygons(
        OGRGeometryFactory::forceToMultiPolygon(geometry.getLinearGeometry()));
    for (const OGRPolygon* polygon : *polygons->toMultiPolygon()) {
        for (const OGRLinearRing* outline : *polygon) {
            Ring& ring = rings.emplace_back();
            for (const OGRPoint& corner : *outline) ring.emplace_back(corner.getX(), corner.getY());
        }
    }
}

class VectorTable : public Table {
public:
    VectorTable(const std::filesystem::path& file, TableShapes wanted) : wanted_(wanted) {
        path = file;
        const std::array<const char*, 2> options{"DATE_AS_STRING=YES", nullptr};  // Ids may look like dates.
        CPLErrorReset();
        dataset_.reset(
            GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, nullptr, options.data()));
        if (!dataset_)
            fail(fmt::format("cannot open it as a table or a vector file: {}", CPLGetLastErrorMsg()));
        layer_ = &chooseLayer();
        OGRFeatureDefn& fields = *layer_->GetLayerDefn();
        for (int index = 0; index < fields.GetFieldCount(); ++index)
            columns.emplace_back(trimmed(fields.GetFieldDefn(index)->GetNameRef()));
        hasShapes = layer_->GetGeomType() != wkbNone;
        const OGRSpatialReference* reference = layer_->GetSpatialRef();
        if (reference != nullptr && (reference->IsGeographic() != 0 || reference->IsProjected() != 0))
            crs.emplace(*reference);
    }

    bool next(TableRow& row) override {
        row.number = ++features_;
        CPLErrorReset();
        const OGRFeatureUniquePtr feature(layer_->GetNextFeature());
        if (CPLGetLastErrorType() == CE_Failure) fail(row, CPLGetLastErrorMsg());
        if (!feature) return false;
        row.cells.resize(columns.size());
        for (size_t index = 0; index < columns.size(); ++index)
            row.cells[index] = trimmed(feature->GetFieldAsString(static_cast<int>(index)));
        readShape(feature->GetGeometryRef(), row);
        return true;
    }

private:
    OGRLayer& chooseLayer() const {
        if (dataset_->GetLayerCount() == 0) fail("it has no layer");
        for (OGRLayer* layer : dataset_->GetLayers()) {
            if (shapesOf(layer->GetGeomType()) == wanted_) return *layer;
        }
        return *dataset_->GetLayer(0);
    }

    void readShape(const OGRGeometry* geometry, TableRow& row) const {
        row.point.reset();
        row.rings.clear();
        if (geometry == nullptr || geometry->IsEmpty() != 0 || wanted_ == TableShapes::None) return;
        if (shapesOf(geometry->getGeometryType()) != wanted_) {
            fail(row, fmt::format("it is a {}; --trees takes points, and --stands polygons",
                                  geometry->getGeometryName()));
        }
        if (wanted_ == TableShapes::Polygons) return addRings(*geometry, row.rings);
        OGREnvelope box;
        geometry->getEnvelope(&box);
        if (box.MinX < box.MaxX || box.MinY < box.MaxY)
            fail(row, "it has several points; give each tree a feature");
        row.point = dvec2(box.MinX, box.MinY);
    }

    TableShapes wanted_;
    std::unique_ptr<GDALDataset> dataset_;
    OGRLayer* layer_ = nullptr;
    size_t features_ = 0;
};

}  // namespace

std::unique_ptr<Table> openVectorTable(const std::filesystem::path& path, TableShapes wanted) {
    return std::make_unique<VectorTable>(path, wanted);
}

}  // namespace verdure
