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

void readPoint(const OGRGeometry& geometry, TableRow& row) {
    OGREnvelope box;
    geometry.getEnvelope(&box);
    if (box.MinX < box.MaxX || box.MinY < box.MaxY)
        row.fault = "it has several points; give each tree a feature";
    row.point = dvec2(box.MinX, box.MinY);
}

void readOutline(const OGRGeometry& geometry, TableRow& row) {
    const std::unique_ptr<OGRGeometry> polygons(
        OGRGeometryFactory::forceToMultiPolygon(geometry.getLinearGeometry()));
    OGRPoint centroid;
    if (polygons->Centroid(&centroid) != OGRERR_NONE || centroid.IsEmpty() != 0) return;
    row.point = dvec2(centroid.getX(), centroid.getY());
    row.shapeArea = polygons->toMultiPolygon()->get_Area();
}

class VectorTable : public Table {
public:
    VectorTable(const TableSource& source, TableShapes wanted, const HeaderTest& isHeader)
        : wanted_(wanted), file_(source, wanted, isHeader) {
        path = source.path;
        name = file_.layer().GetName();
        tables = file_.layerNames();
        columns = fieldNamesOf(file_.layer());
        hasShapes = file_.layer().GetGeomType() != wkbNone;
        shapes = shapesOf(file_.layer().GetGeomType());
        crs = file_.crs();
    }

    bool next(TableRow& row) override {
        const OGRFeatureUniquePtr feature = file_.next();
        row.number = file_.featuresRead();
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
        row.fault.clear();
        row.shapeArea = 0;
        if (geometry == nullptr || geometry->IsEmpty() != 0 || wanted_ == TableShapes::None) return;
        const TableShapes kind = shapesOf(geometry->getGeometryType());
        const bool either = kind == TableShapes::Points || kind == TableShapes::Polygons;
        if (kind != wanted_ && (wanted_ != TableShapes::PointsOrOutlines || !either)) {
            row.fault = fmt::format("it is a {}; --trees takes points or crowns, and --stands polygons",
                                    geometry->getGeometryName());
        } else if (wanted_ == TableShapes::Polygons) {
            addRings(*geometry, row.rings);
        } else if (kind == TableShapes::Polygons) {
            readOutline(*geometry, row);
        } else {
            readPoint(*geometry, row);
        }
    }

    TableShapes wanted_;
    VectorFile file_;
};

}  // namespace

std::unique_ptr<Table> openVectorTable(const TableSource& source, TableShapes wanted,
                                       const HeaderTest& isHeader) {
    return std::make_unique<VectorTable>(source, wanted, isHeader);
}

}  // namespace verdure
