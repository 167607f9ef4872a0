#include <fmt/core.h>

#include "render/drafting/scene_summary.hpp"
#include "render/drafting/species_summary.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"
#include "render/view/subject.hpp"
#include "server/cli/commands.hpp"

namespace verdure::cli {
namespace {

std::string checkedScene(const std::string& name) {
    const std::shared_ptr<const Scene> scene = withSavedEdits(openSceneNamed(name));
    checkSavedViews(*scene);
    printWarnings(*scene);
    return sceneSummary(*scene);
}

}  // namespace

void check(const std::string& input) {
    fmt::print("{} is sound.\n{}", input,
               isPlant(input) ? speciesSummary(loadSpecies(input)) : checkedScene(input));
}

}  // namespace verdure::cli
