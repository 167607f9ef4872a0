#pragma once

#include <map>
#include <mutex>

#include "render/view/portrait.hpp"
#include "server/service/edited_scene.hpp"

namespace verdure::service {

/// Something was asked for by a name that nothing has.
class NotFoundError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// All that a server can draw: its scenes, and the built-in species. Safe across threads.
class Catalogue {
public:
    using Scenes = std::map<std::string, EditedScene>;

    /// Opens scene files, folders of them and built-in scenes; with no names, every built-in scene.
    /// Throws InputError for any that is broken, or that has another's id.
    explicit Catalogue(const std::vector<std::string>& names);

    const Scenes& scenes() const { return scenes_; }
    const std::vector<Species>& species() const { return species_; }

    /// These throw NotFoundError, with a suggestion.
    const EditedScene& edits(const std::string& id) const;
    std::shared_ptr<const Scene> scene(const std::string& id) const { return edits(id).current().scene; }
    const Portrait& portrait(const std::string& species) const;

private:
    void add(const std::string& name);

    Scenes scenes_;
    std::vector<Species> species_;
    mutable std::mutex portraitsMutex_;
    mutable std::map<std::string, Portrait> portraits_;  ///< Made on first use; one a species at most.
};

}  // namespace verdure::service
