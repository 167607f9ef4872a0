#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/drafting/new_scene.hpp"
#include "render/drafting/scene_checksum.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "server/cli/init_data.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

void keepOldScene(const InitOptions& options, const std::string& newText) {
    const std::string old = sceneTextOf(options.output);
    if (old.empty() || old == newText) return;
    if (!options.overwrite && authorshipOf(old) == Authorship::Hand) {
        throw InputError(fmt::format(
            "{}: it was written or edited by hand; choose another name, or give --overwrite to replace it",
            options.output));
    }
    const fs::path backup = backupNameFor(options.output);
    writeFileWhole(backup, old);
    fmt::print(stderr, "The file that was there is now {}\n", backup.string());
}

void setEditsAside(const fs::path& path, const std::string& reason) {
    const fs::path backup = backupNameFor(path);
    fs::rename(path, backup);
    fmt::print(stderr, "The saved edits are now {}, since they do not fit the new scene: {}\n",
               backup.string(), reason);
}

}  // namespace

void init(const InitOptions& options) {
    const fs::path path = options.output;
    if (lowerCase(path.extension().string()) != ".json")
        throw InputError(fmt::format("{}: a scene file's name ends with .json", options.output));
    expectFolderFor(path);
    const InputWatch watch;
    InitData data(options);
    const NewScene made = fittedToSavedEdits([&](std::optional<dvec2> origin) {
        NewScene drafted = openDraft(data.draft(origin), path);
        if (!origin) expectNoInput(path);  // Later on, the old scene has been read for the sake of its edits.
        return drafted;
    });
    keepOldScene(options, made.draft.text);
    if (!made.objectionToEdits.empty()) setEditsAside(editFileOf(*made.scene), made.objectionToEdits);
    writeFileWhole(path, made.draft.text);
    data.keepRasters();

    fmt::print(stderr, "Found:\n{}Assumed:\n", sceneSummary(*made.scene));
    for (const std::string& assumption : made.draft.assumptions) fmt::print(stderr, "  {}\n", assumption);
    printWarnings(*made.scene);
    fmt::print(stderr, "Wrote {0}. Next: verdure render {0} -o view.png, or verdure serve {0}\n",
               options.output);
}

}  // namespace verdure::cli
