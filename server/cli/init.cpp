#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "server/cli/commands.hpp"

namespace verdure::cli {
namespace {

/// It may have been edited by hand.
void keepOldFile(const std::filesystem::path& path, std::string_view newText) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return;
    const std::string old = readFile(path, kMaxSceneFileBytes);
    if (old == newText) return;
    writeFileWhole(path.string() + ".bak", old);
    fmt::print(stderr, "The file that was there is now {}.bak\n", path.string());
}

}  // namespace

void init(const InitOptions& options) {
    const std::filesystem::path path = options.output;
    if (lowerCase(path.extension().string()) != ".json") {  // So that a slip cannot overwrite the data.
        throw InputError(fmt::format("{}: a scene file's name ends with .json", options.output));
    }
    expectFolderFor(path);
    const SceneDraft draft = draftScene(options.data, path);
    keepOldFile(path, draft.text);
    writeFileWhole(path, draft.text);

    const std::shared_ptr<const Scene> scene = openSceneNamed(options.output);
    fmt::print(stderr, "Found:\n{}Assumed:\n", sceneSummary(*scene));
    for (const std::string& assumption : draft.assumptions) fmt::print(stderr, "  {}\n", assumption);
    printWarnings(*scene);
    fmt::print(stderr, "Wrote {0}. Next: verdure render {0} -o view.png, or verdure serve {0}\n",
               options.output);
}

}  // namespace verdure::cli
