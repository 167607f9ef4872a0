#include "render/drafting/new_scene.hpp"

#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/drafting/earlier_edits.hpp"
#include "render/drafting/scene_checksum.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure {

namespace fs = std::filesystem;

NewScene openDraft(SceneDraft draft, const fs::path& path) {
    draft.text = withChecksum(draft.text);
    SceneFile file = parseSceneFile(draft.text, path, path.parent_path());
    file.path = path;
    return {std::move(draft), openScene(path.stem(), std::move(file))};
}

NewScene fittedToSavedEdits(const std::function<NewScene(std::optional<dvec2> origin)>& make) {
    NewScene made = make(std::nullopt);
    const EarlierEdits edits(made.scene->file);
    if (const std::optional<dvec2> origin = edits.originFor(*made.scene);
        origin && origin != made.scene->origin)
        made = make(origin);
    made.objectionToEdits = edits.objectionTo(made.scene);
    return made;
}

fs::path backupNameFor(const fs::path& path) {
    for (int number = 1;; ++number) {
        fs::path name = path.string() + (number == 1 ? ".bak" : fmt::format(".bak.{}", number));
        std::error_code error;
        if (!fs::exists(fs::symlink_status(name, error))) return name;
        const bool readable = fs::file_size(name, error) <= kMaxSceneFileBytes && !error;
        if (readable && authorshipOf(sceneTextOf(name)) == Authorship::Init) return name;
    }
}

std::string sceneTextOf(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? readFile(path, kMaxSceneFileBytes) : "";
}

}  // namespace verdure
