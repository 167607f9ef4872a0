#include "render/core/error.hpp"
#include "render/core/input_files.hpp"
#include "render/drafting/data_flag_table.hpp"
#include "render/request/parse.hpp"
#include "server/cli/pictures.hpp"
#include "server/cli/render_inputs.hpp"

namespace verdure::cli {
namespace {

void checkFlags(const RenderOptions& options) {
    const auto refuse = [](bool conflict, const char* problem) {
        if (conflict) throw InputError(problem);
    };
    const bool isOneWhole = !options.dataset.empty() || wantsFilm(options);
    refuse(options.inputs.empty() != options.data.nameData(),
           "name what to render: either scenes, species and models, or data such as --dem");
    refuse(options.batch.empty() && !options.dataset.empty(),
           "--dataset needs a --batch, such as 'verdure views' writes");
    refuse(options.minPixels && options.dataset.empty(), "--min-pixels applies only to a --dataset");
    refuse(options.shard && (options.batch.empty() || wantsFilm(options)),
           "--shard splits a --batch that goes into a folder");
    refuse(options.commonScale && options.contactSheet.empty(),
           "--common-scale applies only to a --contact-sheet");
    refuse(!options.contactSheet.empty() && (isOneWhole || options.shard),
           "--contact-sheet does not go with --dataset, --shard or an animation of a batch");
    refuse(isOneWhole && options.inputs.size() > 1, "a dataset or an animation is of one input");
    const bool namesView = std::ranges::count(options.view, "view", &Argument::name) > 0;
    refuse(options.allViews && (namesView || !options.batch.empty()),
           "give only one of --all-views, --view and --batch");
}

}  // namespace

void render(const RenderOptions& given) {
    checkFlags(given);
    const InputWatch watch;
    RenderOptions options = withoutSceneParts(given);
    if (options.inputs.empty()) shareViewParameters(options.view, options.data);
    const Request common = parseRequest(options.view);
    if (!options.dataset.empty()) return renderDataset(options, common);
    if (wantsFilm(options)) return renderFilm(options, common);
    renderPictures(options, common);
}

}  // namespace verdure::cli
