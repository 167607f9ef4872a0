#include "server/service/edited_scene.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "render/core/durable_file.hpp"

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
    current();
}

EditedScene::State EditedScene::current() const {
    const std::scoped_lock lock(mutex_);
    if (const std::string stamp = stampOf(path_); stamp != stamp_) {
        const auto file = std::make_shared<const EditFile>(EditFile::read(path_));
        state_ = {withSavedEdits(unedited_, *file), file};
        stamp_ = stamp;
    }
    return state_;
}

EditedScene::State EditedScene::save(const Change& change) const {
    const DurableFile locked(path_);
    {
        const std::scoped_lock lock(mutex_);
        stamp_
            .clear();  // A writer must not trust a stamp: the clock's tick is coarse, and inodes are reused.
    }
    const State before = current();
    EditFile file = *before.file;
    change(before, file);
    locked.replace(file.text());
    return current();
}

}  // namespace verdure::service
