#include "render/geo/vector/vector_table.hpp"

#include <fmt/core.h>

#include "render/geo/vector/vector_file.hpp"

namespace verdure {
namespace {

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
    VectorTable(const std::filesystem::path& file, TableShapes wanted)
        : wanted_(wanted), file_(file, wanted) {
        path = file;
        OGRFeatureDefn& fields = *file_.layer().GetLayerDefn();
        for (int index = 0; index < fields.GetFieldCount(); ++index)
            columns.emplace_back(trimmed(fields.GetFieldDefn(index)->GetNameRef()));
        hasShapes = file_.layer().GetGeomType() != wkbNone;
        crs = file_.crs();
    }

    bool next(TableRow& row) override {
        row.number = ++features_;
        const OGRFeatureUniquePtr feature = file_.next();
        if (!feature) return false;
        row.cells.resize(columns.size());
        for (size_t index = 0; index < columns.size(); ++index)
            row.cells[index] = trimmed(feature->GetFieldAsString(static_cast<int>(index)));
        readShape(feature->GetGeometryRef(), row);
        return true;
    }

private:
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
    VectorFile file_;
    size_t features_ = 0;
};

}  // namespace

std::unique_ptr<Table> openVectorTable(const std::filesystem::path& path, TableShapes wanted) {
    return std::make_unique<VectorTable>(path, wanted);
}

}  // namespace verdure
