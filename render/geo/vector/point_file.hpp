#pragma once

#include <span>
#include <string>
#include <variant>

#include "render/geo/crs.hpp"

class GDALDataset;
class OGRLayer;

namespace verdure {

using FieldValue = std::variant<std::string, double, int64_t>;

struct FieldDefinition {
    std::string name;
    FieldValue example;  ///< Only its type counts.
};

/// Builds, in memory, a GeoPackage with one layer of points.
class PointFile {
public:
    PointFile(const std::string& layerName, const Crs& crs, std::span<const FieldDefinition> fields);
    ~PointFile();
    PointFile(const PointFile&) = delete;
    PointFile& operator=(const PointFile&) = delete;

    void add(dvec2 point, std::span<const FieldValue> values);
    std::string bytes() &&;

private:
    std::string path_;
    std::unique_ptr<GDALDataset> dataset_;
    OGRLayer* layer_ = nullptr;
};

}  // namespace verdure
