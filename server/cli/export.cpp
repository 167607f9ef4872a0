#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/output/plant_files.hpp"
#include "render/scene/edit_file.hpp"
#include "render/scene/scene_reader.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/scene_summary.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxExportedPlants = 5'000'000;

}  // namespace

void exportScene(const ExportOptions& options) {
    const std::filesystem::path path = options.output;
    const std::optional<PlantFormat> format = plantFormatOf(path.extension().string());
    if (!format)
        throw InputError(
            fmt::format("{}: an export's name ends with .csv, .geojson or .gpkg", options.output));
    expectFolderFor(path);
    const PlantQuery query = parsePlantQuery(options.query);
    const std::shared_ptr<const Scene> scene =
        options.edits.appliedTo(withSavedEdits(openSceneNamed(options.scene)));
    printWarnings(*scene);
    writeFileWhole(path, plantFile(*scene, query, *format, kMaxExportedPlants));
    fmt::print(stderr, "Wrote {}\n", options.output);
}

}  // namespace verdure::cli
