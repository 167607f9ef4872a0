#include "server/uploads/vetting.hpp"

#include <fmt/format.h>

#include <charconv>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/geo/dataset.hpp"
#include "render/geo/raster/raster_dataset.hpp"
#include "render/geo/vector/table.hpp"
#include "server/tiles/sqlite.hpp"

namespace verdure::uploads {
namespace {

namespace fs = std::filesystem;

std::string startOf(const fs::path& file) {
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start;
}

/// GDAL adds modules and functions to SQLite, with which a table or a view can stand for any file. So every
/// one must be readable without them.
void vetDatabase(const fs::path& file) {
    const tiles::Database database(file);
    for (const auto& row : database.run("SELECT printf('%w', name), lower(name) FROM pragma_table_list")) {
        const bool holdsCrs = row[1].ends_with("spatial_ref_sys");
        tiles::Database::Rows rows;
        try {
            rows = database.run(
                fmt::format(R"(SELECT * FROM "{}" LIMIT {})", row[0], holdsCrs ? -1 : 0).c_str());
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

/// GDAL goes by a file's content, and not by its name. Any file that starts as text may thus hold a CRS.
void vetGeodata(const fs::path& file) {
    constexpr size_t kSignatureBytes = 16;
    const std::string start = startOf(file);
    if (start.starts_with("SQLite format 3")) return vetDatabase(file);
    if (start.find('\0') > kSignatureBytes &&
        (lowerCase(file.extension().string()) == ".prj" || start.find('{') != std::string::npos))
        expectNoFileInCrs(unescaped(readFile(file, kMaxTableBytes)), file);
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
