#pragma once

#include <map>
#include <mutex>

#include "server/service/open_places.hpp"
#include "server/service/scene_store.hpp"

namespace verdure::service {

/// Something was asked for by a name that nothing has.
class NotFoundError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// All that a server can draw: its scenes, and the built-in species. Safe across threads.
class Catalogue {
public:
    using Scenes = std::map<std::string, std::shared_ptr<const ListedScene>>;

    /// Of scene files, folders of them, places and built-in scenes; with no names, of every built-in scene.
    /// Given sources, it also opens any other place that it is asked for. Given a store's folder, it also has
    /// the scenes that are uploaded there.
    Catalogue(std::vector<std::string> names, std::optional<PlaceSources> sources, const std::string& store);

    /// Opens the scenes side by side. One that is broken answers with its fault if it was found in a folder.
    /// Throws InputError if it was named itself, or if two have the same id.
    void open();
    /// Opens all again, and then puts them in place together. A scene that is now broken stays as it was.
    /// Returns what was wrong.
    std::vector<std::string> reload();

    /// Those that the server was started with, or found on a reload.
    Scenes scenes() const;
    Scenes scenesAndUploads() const;
    /// It is null if the server keeps no uploads.
    const SceneStore* store() const { return store_ ? &*store_ : nullptr; }
    const std::vector<Species>& species() const { return species_; }
    bool opensPlaces() const { return places_.isOnline(); }

    /// These throw NotFoundError, with a suggestion, and BrokenSceneError. For a place, see OpenPlaces.
    std::shared_ptr<const EditedScene> edits(const std::string& id) const;
    std::shared_ptr<const Scene> scene(const std::string& id) const;
    std::shared_ptr<const Scene> portrait(const std::string& species) const;

private:
    std::shared_ptr<const ListedScene> listed(const std::string& id) const;
    std::vector<std::shared_ptr<const ListedScene>> openAll() const;
    void replace(Scenes scenes);

    std::vector<std::string> names_;
    std::vector<Species> species_;
    mutable OpenPlaces places_;
    std::optional<SceneStore> store_;
    mutable std::mutex scenesMutex_;
    Scenes scenes_;
    mutable std::mutex portraitsMutex_;
    /// Made on first use; one a species at most.
    mutable std::map<std::string, std::shared_ptr<const Scene>> portraits_;
};

}  // namespace verdure::service
