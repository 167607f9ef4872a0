#include "server/service/listed_scene.hpp"

#include <fmt/core.h>
#include "render/drafting/scene_summary.hpp"
#include "render/geo/raster/ground_raster.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_size.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"
#include "server/service/log.hpp"

namespace verdure::service {

ListedScene::ListedScene(const std::string& name) : name_(name), id_(std::filesystem::path(name).stem()) {
    try {
        file_ = sceneFileNamed(name);
        check();
    } catch (const std::runtime_error& error) {
        fault_ = error.what();
    }
}

ListedScene::ListedScene(const std::string& id, SceneFile file) : name_(id), id_(id), file_(std::move(file)) {
    check();
}

void ListedScene::check() {
    const std::shared_ptr<const Scene> scene = opened()->scene->current().scene;
    checkSavedViews(*scene);
    warnings_ = sceneWarnings(*scene);
    editFile_ = editFileOf(*scene);
}

uint64_t ListedScene::generation() const {
    const std::scoped_lock lock(dataMutex_);
    if (std::ranges::any_of(watches_, &FileWatch::hasChanged)) {
        watches_.clear();
        ++generation_;
    }
    return generation_;
}

std::shared_ptr<const ListedScene::Opened> ListedScene::opened() const {
    return opened_.get(generation(), [&] {
        const std::shared_ptr<const Scene> scene = openScene(id_, file_);
        Opened opened{std::make_unique<const EditedScene>(scene), approximateBytesOf(*scene)};
        const std::scoped_lock lock(dataMutex_);
        if (revision_ != 0 && revision_ != scene->revision)
            logInfo(
                fmt::format("Scene '{}' is open under a new revision, since its files have changed", id_));
        revision_ = scene->revision;
        watches_.clear();
        for (const GroundRaster* raster : rastersOf(*scene)) watches_.push_back(raster->file().watch());
        return opened;
    });
}

std::shared_ptr<const EditedScene> ListedScene::open() const {
    if (!fault_.empty()) throw BrokenSceneError(fault_);
    try {
        const std::shared_ptr<const Opened> data = opened();
        return {data, data->scene.get()};
    } catch (const InputError& error) {
        throw BrokenSceneError(error.what());
    }
}

std::string ListedScene::description(const std::function<std::string(const Scene&)>& describe) const {
    const auto stamp = [&] {
        const uint64_t changes = generation();
        const std::scoped_lock lock(dataMutex_);
        return fmt::format("{} {} {}", changes, revision_, changeStampOf(editFile_));
    };
    const std::scoped_lock lock(descriptionMutex_);
    if (const std::string now = stamp(); now != described_) {
        description_ = describe(*open()->current().scene);
        described_ = now;
    }
    return description_;
}

}  // namespace verdure::service
