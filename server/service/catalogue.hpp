#pragma once

#include <map>
#include <mutex>

#include "render/view/portrait.hpp"
#include "server/service/open_places.hpp"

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
    /// Given sources, it also opens any other place that it is asked for.
    Catalogue(std::vector<std::string> names, std::optional<PlaceSources> sources);

    /// Opens the scenes side by side. One that is broken answers with its fault if it was found in a folder.
    /// Throws InputError if it was named itself, or if two have the same id.
    void open();
    /// Opens all again, and then puts them in place together. A scene that is now broken stays as it was.
    /// Returns what was wrong.
    std::vector<std::string> reload();

    Scenes scenes() const;
    const std::vector<Species>& species() const { return species_; }

    /// These throw NotFoundError, with a suggestion, and BrokenSceneError. For a place, see OpenPlaces.
    std::shared_ptr<const EditedScene> edits(const std::string& id) const;
    std::shared_ptr<const Scene> scene(const std::string& id) const;
    std::shared_ptr<const Portrait> portrait(const std::string& species) const;

private:
    std::shared_ptr<const ListedScene> listed(const std::string& id) const;
    std::vector<std::shared_ptr<const ListedScene>> openAll() const;
    void replace(Scenes scenes);

    std::vector<std::string> names_;
    std::vector<Species> species_;
    mutable OpenPlaces places_;
    mutable std::mutex scenesMutex_;
    Scenes scenes_;
    mutable std::mutex portraitsMutex_;
    /// Made on first use; one a species at most.
    mutable std::map<std::string, std::shared_ptr<const Portrait>> portraits_;
};

}  // namespace verdure::service
