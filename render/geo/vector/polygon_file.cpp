#include "render/geo/vector/polygon_file.hpp"

#include <fmt/core.h>

#include "render/geo/vector/vector_file.hpp"

namespace verdure {
namespace {

void moveInto(OGRMultiPolygon& polygons, const CrsTransform& transform, const VectorFile& file) {
    for (OGRPolygon* polygon : polygons) {
        for (OGRLinearRing* ring : *polygon) {
            for (int index = 0; index < ring->getNumPoints(); ++index) {
                const dvec2 point = transform(dvec2(ring->getX(index), ring->getY(index)));
                if (!isFinite(point)) {
                    file.failAtFeature(
                        fmt::format("{}, {} is no place in the scene's CRS; is the file's own right?",
                                    ring->getX(index), ring->getY(index)));
                }
                ring->setPoint(index, point.x, point.y);
            }
        }
    }
}

}  // namespace

std::vector<std::string> polygonsAsGeoJson(const std::filesystem::path& path, const Crs& crs, size_t most) {
    VectorFile file({path}, TableShapes::Polygons);
    const CrsTransform transform(file.crs().value_or(crs), crs);

    std::vector<std::string> geometries;
    while (const OGRFeatureUniquePtr feature = file.next()) {
        const std::unique_ptr<OGRGeometry> geometry(
            OGRGeometryFactory::forceTo(feature->StealGeometry(), wkbMultiPolygon));
        if (!geometry || geometry->IsEmpty()) continue;
        if (wkbFlatten(geometry->getGeometryType()) != wkbMultiPolygon)
            file.failAtFeature(fmt::format("it is a {}, not a polygon", geometry->getGeometryName()));
        if (geometries.size() == most)
            file.fail(fmt::format("it holds more than the limit of {} polygons", most));
        geometry->flattenTo2D();
        geometry->assignSpatialReference(nullptr);  // Or GDAL would order the axes by it.
        moveInto(*geometry->toMultiPolygon(), transform, file);
        geometries.emplace_back(
            std::unique_ptr<char, decltype(&VSIFree)>(geometry->exportToJson(), &VSIFree).get());
    }
    if (geometries.empty()) file.fail("it holds no polygon");
    return geometries;
}

}  // namespace verdure
