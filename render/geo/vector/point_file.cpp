#include "render/geo/vector/point_file.hpp"

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

void expect(bool succeeded) {
    if (!succeeded)
        throw std::runtime_error(fmt::format("cannot make a GeoPackage: {}", CPLGetLastErrorMsg()));
}

OGRFieldType typeOf(const FieldValue& value) {
    if (std::holds_alternative<std::string>(value)) return OFTString;
    return std::holds_alternative<double>(value) ? OFTReal : OFTInteger64;
}

void setField(OGRFeature& feature, int index, const FieldValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return feature.SetField(index, text->c_str());
    if (const auto* number = std::get_if<double>(&value)) return feature.SetField(index, *number);
    feature.SetField(index, GIntBig{std::get<int64_t>(value)});
}

}  // namespace

PointFile::PointFile(const std::string& layerName, const Crs& crs, std::span<const FieldDefinition> fields)
    : path_(fmt::format("/vsimem/{}.gpkg", fmt::ptr(this))) {
    startGdal();
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("GPKG");
    if (driver != nullptr) dataset_.reset(driver->Create(path_.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    expect(dataset_ != nullptr);
    OGRSpatialReference reference(crs.wkt().c_str());
    reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    layer_ = dataset_->CreateLayer(layerName.c_str(), &reference, wkbPoint);
    expect(layer_ != nullptr);
    for (const FieldDefinition& field : fields) {
        OGRFieldDefn definition(field.name.c_str(), typeOf(field.example));
        expect(layer_->CreateField(&definition) == OGRERR_NONE);
    }
    expect(dataset_->StartTransaction() == OGRERR_NONE);
}

PointFile::~PointFile() {
    dataset_.reset();
    VSIUnlink(path_.c_str());
}

void PointFile::add(dvec2 point, std::span<const FieldValue> values) {
    OGRFeature feature(layer_->GetLayerDefn());
    for (size_t index = 0; index < values.size(); ++index)
        setField(feature, static_cast<int>(index), values[index]);
    const OGRPoint geometry(point.x, point.y);
    feature.SetGeometry(&geometry);
    expect(layer_->CreateFeature(&feature) == OGRERR_NONE);
}

std::string PointFile::bytes() && {
    expect(dataset_->CommitTransaction() == OGRERR_NONE);
    dataset_.reset();
    vsi_l_offset size = 0;
    const GByte* data = VSIGetMemFileBuffer(path_.c_str(), &size, FALSE);
    expect(data != nullptr);
    return {data, data + size};
}

}  // namespace verdure
