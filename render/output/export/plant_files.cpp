#include "render/output/export/plant_files.hpp"

#include <fmt/format.h>

#include "render/core/text.hpp"
#include "render/output/export/plant_table.hpp"

namespace verdure {
namespace {

void appendCell(std::string& csv, const FieldValue& value, int decimals) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        csv += csvText(*text);
    } else if (const auto* number = std::get_if<double>(&value)) {
        fmt::format_to(std::back_inserter(csv), "{:.{}f}", *number, decimals);
    } else {
        csv += std::to_string(std::get<int64_t>(value));
    }
    csv += ',';
}

std::string csvOf(const PointTable& table) {
    std::string csv;
    for (const FieldDefinition& column : table.columns) csv += column.name + ',';
    csv.back() = '\n';
    table.forEachRow([&](const PlantRow& row) {
        for (size_t column = 0; column < row.values.size(); ++column)
            appendCell(csv, row.values[column], table.decimals[column]);
        csv.back() = '\n';
    });
    return csv;
}

std::string geoJsonOf(const Scene& scene, const PointTable& table) {
    std::string text = R"({"type":"FeatureCollection","features":[)";
    const char* separator = "";
    table.forEachRow([&](const PlantRow& row) {
        const dvec2 lonLat = scene.ground->lonLatFromGround(row.ground);
        fmt::format_to(
            std::back_inserter(text),
            "{}\n"
            R"({{"type":"Feature","geometry":{{"type":"Point","coordinates":[{:.9f},{:.9f}]}},)"
            R"("properties":{}}})",
            std::exchange(separator, ","), std::remainder(lonLat.x, 360), lonLat.y,
            plantFields(row, table.columns).dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
    });
    text += "\n]}\n";
    return text;
}

std::string geoPackageOf(const PointTable& table) {
    PointFile file(table.name, table.crs, table.columns);
    table.forEachRow([&](const PlantRow& row) { file.add(row.position, row.values); });
    return std::move(file).bytes();
}

}  // namespace

std::optional<PlantFormat> plantFormatOf(std::string_view extension) {
    const std::string lower = lowerCase(extension);
    if (lower == ".csv") return PlantFormat::Csv;
    if (lower == ".geojson") return PlantFormat::GeoJson;
    if (lower == ".gpkg") return PlantFormat::GeoPackage;
    return std::nullopt;
}

std::string tableFile(const Scene& scene, const PointTable& table, PlantFormat format) {
    if (format == PlantFormat::Csv) return csvOf(table);
    return format == PlantFormat::GeoJson ? geoJsonOf(scene, table) : geoPackageOf(table);
}

std::string csvText(std::string_view text) {
    const bool formula = text.find_first_of("=+-@\t\r") == 0;
    if (!formula && text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string field = formula ? "\"'" : "\"";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

}  // namespace verdure
