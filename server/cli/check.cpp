#include <fmt/core.h>

#include "render/drafting/scene_summary.hpp"
#include "render/drafting/species_summary.hpp"
#include "render/view/resolve.hpp"
#include "render/view/subject.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/named_inputs.hpp"

namespace verdure::cli {
namespace {

std::string checkedScene(const CheckOptions& options) {
    const std::shared_ptr<const Scene> scene = sceneOfInput(options.input, options.places);
    checkSavedViews(*scene);
    printWarnings(*scene);
    return sceneSummary(*scene);
}

}  // namespace

void check(const CheckOptions& options) {
    const std::string& input = options.input;
    fmt::print(
        "{} is sound.\n{}", input,
        !isPlaceName(input) && isPlant(input) ? speciesSummary(loadSpecies(input)) : checkedScene(options));
}

}  // namespace verdure::cli
