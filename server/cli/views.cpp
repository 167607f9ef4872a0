#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/datasets/view_sampler.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/request/parse.hpp"
#include "render/view/resolve.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/named_inputs.hpp"
#include "server/cli/progress.hpp"

namespace verdure::cli {
namespace {

Request fixedRequestOf(const Arguments& flags) {
    Request request = parseRequest(flags);
    if (request.crs) Argument{"crs"}.fail("the views are always written in the scene's own CRS");
    refuseGroup(request, ParameterGroup::Camera, "'verdure views' chooses the cameras itself");
    refuseGroup(request, ParameterGroup::Animation, "each view is a still");
    refusePortraitParameters(request);
    return request;
}

/// Another mix of the scene's own species, and another height and cover. A region's own trees keep their mix.
OrderedJson randomForest(const Forest& forest, Random& random) {
    const auto between = [&](float low, float high) {
        return std::round(100.0 * random.between(low, high)) / 100;
    };
    OrderedJson json{
        {"height_scale",
         std::max(between(0.55F * forest.heightScale, std::min(1.2 * forest.heightScale, 3.0)), 0.1)}};
    if (!std::holds_alternative<RasterCover>(forest.cover)) json["cover"] = between(0.25F, 0.9F);
    if (forest.regional) return json;
    for (const SpeciesShare& species : forest.species)
        json["species"].push_back(
            {{"name", species.source}, {"share", std::round(std::exp2(between(0, 5)))}});
    return json;
}

}  // namespace

void writeViews(const ViewsOptions& options) {
    const auto kind =
        static_cast<ViewKind>(Argument{"--kind", options.kind}.choice({"drone", "ground", "orbit", "path"}));
    const size_t count = Argument{"--count", options.count}.integer({1, 500'000});
    Random random(Argument{"--seed", options.seed}.seed());
    const Request fixed = fixedRequestOf(options.view);
    expectFolderFor(options.output);

    const InputWatch watch;
    const auto open = [&](const std::optional<ForestVariation>& forest) {
        return mapInYearOf(options.edits.appliedTo(sceneOfInput(options.scene, options.places, forest), ""),
                           fixed);
    };
    const std::shared_ptr<const Scene> plain = open(std::nullopt);
    expectNoInput(options.output);
    printWarnings(*plain);

    std::string lines;
    std::optional<Progress> progress(std::in_place, count, "views");
    for (size_t written = 0; written < count;) {
        const OrderedJson forest =
            options.variesForest ? randomForest(plain->file.forest, random) : OrderedJson();
        const auto scene = options.variesForest
                               ? open(ForestVariation(JsonReader::parse(jsonLine(forest), "forest")))
                               : plain;
        for (const Request& view : ViewSampler(*scene, fixed, random.bits()).sample(kind, count)) {
            OrderedJson line = requestJson(view);
            if (options.variesForest) line["forest"] = forest;
            lines += jsonLine(line) + '\n';
            ++written;
            progress->advance();
        }
    }
    progress.reset();
    writeFileWhole(options.output, lines);
    fmt::print(stderr, "Wrote {0}. Next: verdure render {1} --batch {0} --dataset {2} -o set/\n",
               options.output, options.scene,
               kind == ViewKind::Drone || kind == ViewKind::Ground ? "coco,yolo" : "colmap,nerf");
}

}  // namespace verdure::cli
