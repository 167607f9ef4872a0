#include "render/geo/vector/feature_file.hpp"

#include <fmt/format.h>

#include "render/geo/vector/vector_file.hpp"

namespace verdure {
namespace {

Ring pointsOf(const OGRSimpleCurve& line) {
    Ring points;
    for (const OGRPoint& point : line) points.emplace_back(point.getX(), point.getY());
    return points;
}

/// The geometry has no curves, and all its parts are of one kind.
void addParts(const OGRGeometry& geometry, std::vector<Polygon>& parts) {
    if (geometry.IsEmpty() != 0) return;
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (type == wkbPoint) {
        parts.push_back({Ring{dvec2(geometry.toPoint()->getX(), geometry.toPoint()->getY())}});
    } else if (type == wkbLineString) {
        parts.push_back({pointsOf(*geometry.toLineString())});
    } else if (type == wkbPolygon) {
        Polygon& polygon = parts.emplace_back();
        for (const OGRLinearRing* ring : *geometry.toPolygon()) polygon.push_back(pointsOf(*ring));
    } else {
        for (const OGRGeometry* part : *geometry.toGeometryCollection()) addParts(*part, parts);
    }
}

/// Clipping in a GIS leaves collections, whose members of the highest dimension are the shape.
std::unique_ptr<OGRGeometry> plainShapeOf(const OGRGeometry& geometry) {
    const std::unique_ptr<OGRGeometry> linear(geometry.getLinearGeometry());
    return std::unique_ptr<OGRGeometry>(OGRGeometryFactory::removeLowerDimensionSubGeoms(linear.get()));
}

}  // namespace

FeatureFile::FeatureFile(const TableSource& source, TableShapes wanted)
    : file_(std::make_unique<VectorFile>(source, wanted)), columns_(fieldNamesOf(file_->layer())) {}

FeatureFile::~FeatureFile() = default;

std::vector<std::string> FeatureFile::layerNames() const {
    return file_->layerNames();
}

std::optional<Crs> FeatureFile::crs() const {
    return file_->crs();
}

std::optional<Feature> FeatureFile::next() {
    while (const OGRFeatureUniquePtr read = file_->next()) {
        if (read->GetGeometryRef() == nullptr || read->GetGeometryRef()->IsEmpty() != 0) continue;
        const std::unique_ptr<OGRGeometry> geometry = plainShapeOf(*read->GetGeometryRef());
        Feature feature{file_->featuresRead(), shapesOf(geometry->getGeometryType())};
        if (feature.shape == TableShapes::None)
            failAtFeature(
                fmt::format("it is a {}, and no polygon, line or point", geometry->getGeometryName()));
        addParts(*geometry, feature.parts);
        for (int index = 0; index < read->GetFieldCount(); ++index)
            feature.cells.emplace_back(trimmed(read->GetFieldAsString(index)));
        return feature;
    }
    return std::nullopt;
}

void FeatureFile::fail(std::string_view problem) const {
    file_->fail(problem);
}

void FeatureFile::failAtFeature(std::string_view problem) const {
    file_->failAtFeature(problem);
}

}  // namespace verdure
