#include "server/uploads/vetting.hpp"

#include <fmt/format.h>

#include <charconv>
#include <fstream>
#include <regex>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/dataset.hpp"
#include "render/geo/raster/raster_dataset.hpp"
#include "server/tiles/sqlite.hpp"

namespace verdure::uploads {
namespace {

namespace fs = std::filesystem;

/// SpatiaLite puts these into every database. They only search its other tables.
bool isIndexOfSpatialite(const std::string& sql) {
    static const std::regex kForm(
        R"(create virtual table \w+ using virtual(knn2?|spatialindex|elementary)\(\))");
    return sql.size() < 100 && std::regex_match(sql, kForm);
}

/// The clause that picks the rows from which GDAL would take a CRS. SpatiaLite lists thousands that no layer
/// uses.
const char* rowsWithCrs(std::string_view table) {
    if (table == "spatial_ref_sys") return "WHERE srid IN (SELECT srid FROM geometry_columns)";
    return table.ends_with("spatial_ref_sys") ? "" : "LIMIT 0";
}

/// GDAL adds modules and functions to SQLite, with which a table or a view can stand for any file. So every
/// one must be readable without them.
void vetDatabase(const fs::path& file) {
    const tiles::Database database(file);
    const char* tables = R"(SELECT printf('%w', name), lower(name),
        (SELECT lower(group_concat(sql)) FROM sqlite_master WHERE name = list.name COLLATE NOCASE) FROM pragma_table_list AS list)";
    for (const auto& row : database.run(tables)) {
        if (isIndexOfSpatialite(row[2])) continue;
        tiles::Database::Rows rows;
        try {
            rows = database.run(fmt::format(R"(SELECT * FROM "{}" {})", row[0], rowsWithCrs(row[1])).c_str());
        } catch (const std::runtime_error&) {
            throw InputError(
                fmt::format("{}: '{}' in it is no plain table, and may stand for another file; save the data "
                            "as a GeoPackage",
                            file.string(), excerpt(row[0])));
        }
        for (const auto& cells : rows) expectNoFileInCrs(fmt::to_string(fmt::join(cells, " ")), file);
    }
}

/// JSON can hide any letter behind an escape.
std::string unescaped(std::string_view json) {
    std::string text;
    for (size_t at = 0; at < json.size(); ++at) {
        const std::string_view escape = json.substr(at, 6);
        unsigned char letter = json[at];
        if (escape.size() == 6 && escape.starts_with("\\u00")) {
            std::from_chars(&escape[4], escape.data() + escape.size(), letter, 16);
            at += 5;
        } else if (letter == '\\') {
            letter = ' ';
            ++at;
        }
        text += static_cast<char>(letter);
    }
    return text;
}

/// GDAL goes by a file's content, and not by its name. All its other formats keep a CRS as one run of text,
/// with no zero byte in it.
void vetGeodata(const fs::path& file) {
    constexpr size_t kShortestCrs = 7;
    std::ifstream stream(file, std::ios::binary);
    std::string run;
    if (std::getline(stream, run, '\0') && run == "SQLite format 3") return vetDatabase(file);
    do {
        if (run.size() >= kShortestCrs) expectNoFileInCrs(unescaped(run), file);
    } while (std::getline(stream, run, '\0'));
}

void vetPixels(const fs::path& raster, double mostMegapixels) {
    if (const double megapixels = rasterPixelsIn(raster) / 1e6; megapixels > mostMegapixels)
        throw InputError(fmt::format("{}: it has {:.4g} megapixels, and the limit is {}", raster.string(),
                                     megapixels, mostMegapixels));
}

}  // namespace

void vet(const UploadForm& form, double mostMegapixels) {
    for (const auto& [name, folder] : form.folders()) {
        if (folder.content() != FlagContent::Raster && folder.content() != FlagContent::Table) continue;
        for (const fs::path& file : folder.files()) vetGeodata(file);
        if (folder.content() == FlagContent::Raster) vetPixels(folder.mainFiles().front(), mostMegapixels);
    }
}

}  // namespace verdure::uploads
