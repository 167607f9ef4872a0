#pragma once

#include "render/request/queries.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct PointTable;

/// RFC 4180, RFC 7946 and OGC 12-128.
enum class PlantFormat : uint8_t { Csv, GeoJson, GeoPackage };

/// From a file's extension, with its dot, in any letter case.
std::optional<PlantFormat> plantFormatOf(std::string_view extension);

std::string tableFile(const Scene& scene, const PointTable& table, PlantFormat format);

/// A field that every reader takes as text: quoted if need be, and never a spreadsheet's formula.
std::string csvText(std::string_view text);

}  // namespace verdure
