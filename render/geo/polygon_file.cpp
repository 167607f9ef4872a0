#include "render/geo/polygon_file.hpp"

#include <fmt/core.h>
#include <ogrsf_frmts.h>

#include "render/core/error.hpp"
#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

void moveInto(OGRMultiPolygon& polygons, const CrsTransform& transform) {
    for (OGRPolygon* polygon : polygons) {
        for (OGRLinearRing* ring : *polygon) {
            for (int index = 0; index < ring->getNumPoints(); ++index) {
                const dvec2 point = transform(dvec2(ring->getX(index), ring->getY(index)));
                ring->setPoint(index, point.x, point.y);
            }
        }
    }
}

}  // namespace

std::vector<std::string> polygonsAsGeoJson(const std::filesystem::path& path, const Crs& crs, size_t most) {
    const auto refusal = [&](const std::string& problem) {
        return InputError(fmt::format("{}: {}", path.string(), problem));
    };
    startGdal();
    const GDALDatasetUniquePtr file(GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR));
    if (!file || file->GetLayerCount() == 0)
        throw refusal(fmt::format("cannot read it as polygons: {}", CPLGetLastErrorMsg()));
    OGRLayer& layer = *file->GetLayer(0);
    const CrsTransform transform(layer.GetSpatialRef() != nullptr ? Crs(*layer.GetSpatialRef()) : crs, crs);

    std::vector<std::string> geometries;
    for (const auto& feature : layer) {
        const std::unique_ptr<OGRGeometry> geometry(
            OGRGeometryFactory::forceTo(feature->StealGeometry(), wkbMultiPolygon));
        if (!geometry || geometry->IsEmpty()) continue;
        if (wkbFlatten(geometry->getGeometryType()) != wkbMultiPolygon)
            throw refusal(fmt::format("feature {} is a {}, not a polygon", feature->GetFID(),
                                      geometry->getGeometryName()));
        if (geometries.size() == most)
            throw refusal(fmt::format("it holds more than the limit of {} polygons", most));
        geometry->flattenTo2D();
        geometry->assignSpatialReference(nullptr);  // Or GDAL would order the axes by it.
        moveInto(*geometry->toMultiPolygon(), transform);
        geometries.emplace_back(
            std::unique_ptr<char, decltype(&VSIFree)>(geometry->exportToJson(), &VSIFree).get());
    }
    if (geometries.empty()) throw refusal("it holds no polygon");
    return geometries;
}

}  // namespace verdure
