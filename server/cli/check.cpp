#include <fmt/core.h>

#include "render/drafting/scene_summary.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"
#include "server/cli/commands.hpp"

namespace verdure::cli {

void check(const std::string& sceneName) {
    const std::shared_ptr<const Scene> scene = withSavedEdits(openSceneNamed(sceneName));
    checkSavedViews(*scene);
    printWarnings(*scene);
    fmt::print("{} is sound.\n{}", sceneName, sceneSummary(*scene));
}

}  // namespace verdure::cli
