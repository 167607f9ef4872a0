#pragma once

#include <variant>
#include "render/core/cache.hpp"
#include "server/service/edited_scene.hpp"

namespace verdure::service {

/// A scene cannot be served, through no fault of the request.
class BrokenSceneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One scene of a server. Its data are in a cache, so they are let go when memory is short, and opened again
/// when they are next needed. It is safe across threads.
class ListedScene {
public:
    /// Reads a scene file or a built-in scene, and opens it once to check it. What goes wrong is its `fault`.
    explicit ListedScene(const std::string& name);

    const std::string& name() const { return name_; }
    const std::string& id() const { return id_; }
    /// It is empty if the scene opened.
    const std::string& fault() const { return fault_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// The data stay open while the result is held. Throws BrokenSceneError.
    std::shared_ptr<const EditedScene> open() const;

    /// Remembers what `describe` says for as long as the saved edits stay the same, so that a list of the
    /// scenes need not open them all.
    std::string description(const std::function<std::string(const Scene&)>& describe) const;

private:
    struct Opened {
        std::unique_ptr<const EditedScene> scene;
        size_t sizeBytes;
        size_t bytes() const { return sizeBytes; }
    };
    std::shared_ptr<const Opened> opened() const;

    std::string name_;
    std::string id_;
    SceneFile file_;
    std::filesystem::path editFile_;
    std::string fault_;
    std::vector<std::string> warnings_;
    mutable Cache<std::monostate, Opened> opened_{"scenes"};

    mutable std::mutex descriptionMutex_;
    mutable std::string description_;
    mutable std::filesystem::file_time_type editsDescribed_;
};

}  // namespace verdure::service
