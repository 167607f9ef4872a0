#include "server/service/listed_scene.hpp"

#include "render/drafting/scene_summary.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_size.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"

namespace verdure::service {

ListedScene::ListedScene(const std::string& name) : name_(name), id_(std::filesystem::path(name).stem()) {
    try {
        file_ = sceneFileNamed(name);
        const std::shared_ptr<const Scene> scene = opened()->scene->current().scene;
        checkSavedViews(*scene);
        warnings_ = sceneWarnings(*scene);
        editFile_ = editFileOf(*scene);
    } catch (const std::runtime_error& error) {
        fault_ = error.what();
    }
}

std::shared_ptr<const ListedScene::Opened> ListedScene::opened() const {
    return opened_.get({}, [&] {
        const std::shared_ptr<const Scene> scene = openScene(id_, file_);
        return Opened{std::make_unique<const EditedScene>(scene), approximateBytesOf(*scene)};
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
    const std::scoped_lock lock(descriptionMutex_);
    std::error_code noEdits;
    const auto edited = std::filesystem::last_write_time(editFile_, noEdits);
    if (description_.empty() || edited != editsDescribed_) description_ = describe(*open()->current().scene);
    editsDescribed_ = edited;
    return description_;
}

}  // namespace verdure::service
