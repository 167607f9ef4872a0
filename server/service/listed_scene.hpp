#pragma once

#include "render/core/cache.hpp"
#include "render/core/file_watch.hpp"
#include "server/service/edited_scene.hpp"

namespace verdure::service {

/// A scene cannot be served, through no fault of the request.
class BrokenSceneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One scene of a server. Its data are in a cache, so they are let go when memory is short, and opened again
/// when they are next needed. They are also opened again when one of the rasters changes. It is safe across
/// threads.
class ListedScene {
public:
    /// Reads a scene file or a built-in scene, and opens it once to check it. What goes wrong is its `fault`.
    explicit ListedScene(const std::string& name);
    /// Takes a scene that has no file of its own. It throws what goes wrong.
    ListedScene(const std::string& id, SceneFile file);

    const std::string& name() const { return name_; }
    const std::string& id() const { return id_; }
    /// It is empty if the scene opened.
    const std::string& fault() const { return fault_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// The data stay open while the result is held. Throws BrokenSceneError.
    std::shared_ptr<const EditedScene> open() const;

    /// Remembers what `describe` says for as long as the data and the saved edits stay the same, so that a
    /// list of the scenes need not open them all.
    std::string description(const std::function<std::string(const Scene&)>& describe) const;

private:
    struct Opened {
        std::unique_ptr<const EditedScene> scene;
        size_t sizeBytes;
        size_t bytes() const { return sizeBytes; }
    };
    void check();
    std::shared_ptr<const Opened> opened() const;
    /// Counts the times that the rasters were found to have changed.
    uint64_t generation() const;

    std::string name_;
    std::string id_;
    SceneFile file_;
    std::filesystem::path editFile_;
    std::string fault_;
    std::vector<std::string> warnings_;
    mutable Cache<uint64_t, Opened> opened_{"scenes"};

    mutable std::mutex dataMutex_;
    mutable uint64_t generation_ = 0;
    mutable uint64_t revision_ = 0;
    mutable std::vector<std::shared_ptr<const FileWatch>> watches_;

    mutable std::mutex descriptionMutex_;
    mutable std::string description_;
    mutable std::string described_;  ///< A stamp of what `description_` was made from.
};

}  // namespace verdure::service
