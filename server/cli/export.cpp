#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/grass/clump_list.hpp"
#include "render/output/export/clump_table.hpp"
#include "render/output/export/glb_scene.hpp"
#include "render/output/export/plant_files.hpp"
#include "render/request/parse.hpp"
#include "render/scene/data_alone.hpp"
#include "render/view/resolve.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/named_inputs.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxExportedPlants = 5'000'000;

std::string glbOf(const Scene& scene, const PlantQuery& query) {
    Glb glb = sceneGlb(scene, query);
    fmt::print(stderr, "It holds {} trees and {} clumps of grass and flowers{}\n", glb.trees, glb.clumps,
               glb.holdsAllClumps
                   ? ""
                   : ", those nearest the camera or the middle; a smaller --bbox gets all of its own");
    return std::move(glb.bytes);
}

void exportPlant(const ExportOptions& options) {
    if (lowerCase(std::filesystem::path(options.output).extension().string()) != ".glb")
        throw InputError(fmt::format("{}: a species or a model is exported as .glb", options.output));
    Arguments arguments = options.portrait;
    for (const Argument& argument : options.query) {
        if (argument.name != "seed") argument.fail("it applies only to a scene");
        arguments.push_back(argument);
    }
    const Subject plant = subjectNamed(options.scene);
    expectNoInput(options.output);
    writeFileWhole(options.output, portraitGlb(*plant.stage(plant.scene, parseRequest(arguments))));
    fmt::print(stderr, "Wrote {}\n", options.output);
}

}  // namespace

void exportScene(const ExportOptions& options) {
    const std::filesystem::path path = options.output;
    const std::optional<PlantFormat> format = plantFormatOf(path.extension().string());
    if (!format && lowerCase(path.extension().string()) != ".glb")
        throw InputError(
            fmt::format("{}: an export's name ends with .csv, .geojson, .gpkg or .glb", options.output));
    const bool grass = Argument{"plants", options.plants}.choice({"trees", "grass"}) == 1;
    if (grass && !format) throw InputError("--plants is for tables; a GLB holds both trees and grass");
    expectFolderFor(path);
    const InputWatch watch;
    if (!isPlaceName(options.scene) && isPlant(options.scene)) return exportPlant(options);
    refusePortraitParameters(parseRequest(options.portrait));
    const PlantQuery query = parsePlantQuery(options.query);
    const std::shared_ptr<const Scene> drawn =
        mapInYearOf(options.edits.appliedTo(sceneOfInput(options.scene, options.places), query.crs),
                    {.year = query.year});
    const std::shared_ptr<const Scene> scene = dataAloneOf(*drawn);
    expectNoInput(path);
    printWarnings(*scene);
    const PointTable table =
        grass ? clumpTable(*scene, query, kMaxListedClumps) : plantTable(*scene, query, kMaxExportedPlants);
    writeFileWhole(path, format ? tableFile(*scene, table, *format) : glbOf(*scene, query));
    fmt::print(stderr, "Wrote {}\n", options.output);
}

}  // namespace verdure::cli
