#include "server/service/edited_scene.hpp"

#include <fmt/core.h>

#include <utility>

#include "render/core/durable_file.hpp"
#include "render/core/error.hpp"
#include "render/core/file_watch.hpp"
#include "render/core/hash.hpp"
#include "render/drafting/new_scene.hpp"
#include "server/service/log.hpp"

namespace verdure::service {

EditedScene::EditedScene(std::shared_ptr<const Scene> unedited)
    : unedited_(std::move(unedited)), path_(editFileOf(*unedited_)) {
    stamp_ = changeStampOf(path_);
    state_ = read({});
}

EditedScene::State EditedScene::read(const State& earlier) const {
    return applyEditFile(unedited_, readEditFile(path_), path_, earlier);
}

EditedScene::State EditedScene::readBack(const std::string& text, const State& before) const try {
    return applyEditFile(unedited_, text, "the edit file would be unreadable", before);
} catch (const InputError& error) {
    throw InputError(error.what(), "body");
}

EditedScene::State EditedScene::current() const {
    const std::scoped_lock lock(mutex_);
    const std::string stamp = changeStampOf(path_);
    try {
        if (std::exchange(stamp_, stamp) != stamp) state_ = read(state_);
    } catch (const InputError& error) {
        logError(fmt::format("{}; the edits stay as they last were", error.what()));
    }
    return state_;
}

/// A writer trusts no stamp: the clock's tick is coarse, and inodes are reused.
EditedScene::State EditedScene::save(const Change& change) const {
    const DurableFile locked(path_);
    const SceneFile& scene = unedited_->file;
    if (!scene.upload.empty() && hashBytes(sceneTextOf(scene.path)) != scene.textHash)
        throw ChangedFileError("the scene has just been replaced or removed, so nothing was saved");
    State before = read(current());
    EditFile file = *before.file;
    change(before, file);
    if (file.lines == before.file->lines) return before;
    file.origin = unedited_->origin;
    const std::string text = file.text();
    State after = readBack(text, before);
    locked.replace(text);
    const std::scoped_lock lock(mutex_);
    stamp_ = changeStampOf(path_);
    state_ = after;
    return after;
}

}  // namespace verdure::service
