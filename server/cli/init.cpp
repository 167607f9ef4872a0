#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/drafting/earlier_edits.hpp"
#include "render/drafting/scene_checksum.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "server/cli/init_data.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

struct NewScene {
    SceneDraft draft;
    std::shared_ptr<const Scene> scene;
};

NewScene drafted(const InitOptions& options, const InitData& data, std::optional<dvec2> origin) {
    const fs::path path = options.output;
    SceneDraft draft = data.draft(origin);
    draft.text = withChecksum(draft.text);
    SceneFile file = parseSceneFile(draft.text, options.output, path.parent_path());
    file.path = path;
    return {std::move(draft), openScene(path.stem(), std::move(file))};
}

/// Empty if there is no such file.
std::string textOf(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? readFile(path, kMaxSceneFileBytes) : "";
}

/// The first of NAME.bak, NAME.bak.2 and so on that holds nobody's work.
fs::path backupNameFor(const fs::path& path) {
    for (int number = 1;; ++number) {
        fs::path name = path.string() + (number == 1 ? ".bak" : fmt::format(".bak.{}", number));
        std::error_code error;
        if (!fs::exists(fs::symlink_status(name, error))) return name;
        const bool readable = fs::file_size(name, error) <= kMaxSceneFileBytes && !error;
        if (readable && authorshipOf(textOf(name)) == Authorship::Init) return name;
    }
}

void keepOldScene(const InitOptions& options, const std::string& newText) {
    const std::string old = textOf(options.output);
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
    NewScene made = drafted(options, data, std::nullopt);
    expectNoInput(path);

    const EarlierEdits edits(made.scene->file);
    if (const std::optional<dvec2> origin = edits.originFor(*made.scene);
        origin && origin != made.scene->origin)
        made = drafted(options, data, origin);
    const std::string objection = edits.objectionTo(made.scene);
    keepOldScene(options, made.draft.text);
    if (!objection.empty()) setEditsAside(editFileOf(*made.scene), objection);
    writeFileWhole(path, made.draft.text);
    data.keepRasters();

    fmt::print(stderr, "Found:\n{}Assumed:\n", sceneSummary(*made.scene));
    for (const std::string& assumption : made.draft.assumptions) fmt::print(stderr, "  {}\n", assumption);
    printWarnings(*made.scene);
    fmt::print(stderr, "Wrote {0}. Next: verdure render {0} -o view.png, or verdure serve {0}\n",
               options.output);
}

}  // namespace verdure::cli
