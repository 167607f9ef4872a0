#include "server/service/edited_scene.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <utility>

#include "render/core/durable_file.hpp"
#include "render/core/error.hpp"
#include "server/service/log.hpp"

namespace verdure::service {
namespace {

std::string stampOf(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return "none";
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
}

}  // namespace

EditedScene::EditedScene(std::shared_ptr<const Scene> unedited)
    : unedited_(std::move(unedited)), path_(editFileOf(*unedited_)) {
    stamp_ = stampOf(path_);
    state_ = read();
}

EditedScene::State EditedScene::read() const {
    const auto file = std::make_shared<const EditFile>(EditFile::read(path_));
    return {withSavedEdits(unedited_, *file), file};
}

EditedScene::State EditedScene::current() const {
    const std::scoped_lock lock(mutex_);
    const std::string stamp = stampOf(path_);
    try {
        if (std::exchange(stamp_, stamp) != stamp) state_ = read();
    } catch (const InputError& error) {
        logError(fmt::format("{}; the edits stay as they last were", error.what()));
    }
    return state_;
}

/// A writer trusts no stamp: the clock's tick is coarse, and inodes are reused.
EditedScene::State EditedScene::save(const Change& change) const {
    const DurableFile locked(path_);
    const State before = read();
    EditFile file = *before.file;
    change(before, file);
    file.origin = unedited_->origin;
    locked.replace(file.text());
    const std::scoped_lock lock(mutex_);
    stamp_ = stampOf(path_);
    return state_ = read();
}

}  // namespace verdure::service
