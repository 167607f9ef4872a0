// A scene that is about to take the place of whatever its file holds. `init` and uploads both make one.
#pragma once

#include <functional>

#include "render/drafting/scene_draft.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct NewScene {
    SceneDraft draft;  ///< Its text has its checksum.
    std::shared_ptr<const Scene> scene;
    /// Why the edits that are saved beside the file cannot stay. It is empty if they can, or if there are
    /// none.
    std::string objectionToEdits;
};

/// Opens a draft as if it were at `path`.
NewScene openDraft(SceneDraft draft, const std::filesystem::path& path);

/// Calls `make` with no origin, and once more if saved edits need the scene to keep its old origin.
NewScene fittedToSavedEdits(const std::function<NewScene(std::optional<dvec2> origin)>& make);

/// The first of NAME.bak, NAME.bak.2 and so on that holds nobody's work.
std::filesystem::path backupNameFor(const std::filesystem::path& path);

/// It is empty if there is no such file.
std::string sceneTextOf(const std::filesystem::path& path);

}  // namespace verdure
