#include "server/service/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/resolve.hpp"

namespace verdure::service {
namespace {

namespace fs = std::filesystem;

/// A file that cannot be read counts as a scene: opening it says why, and holds up no other.
bool holdsScene(const fs::path& path) {
    try {
        return kindOfJsonFile(path) == JsonFileKind::Scene;
    } catch (const InputError&) {
        return true;
    }
}

std::vector<std::string> sceneFilesIn(const fs::path& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (const fs::path& path : fs::directory_iterator(folder, error)) {
        const bool skipped =
            path.filename().string().starts_with('.') || path.string().ends_with(kEditFileSuffix);
        if (!skipped && lowerCase(path.extension().string()) == ".json" && holdsScene(path))
            files.push_back(path);
    }
    if (error) throw InputError(fmt::format("{}: cannot read it: {}", folder.string(), error.message()));
    if (files.empty()) throw InputError(fmt::format("{}: the folder holds no scene file", folder.string()));
    std::sort(files.begin(), files.end());
    return files;
}

[[noreturn]] void refuseName(std::string_view kind, const std::string& name,
                             const std::vector<std::string>& known) {
    throw NotFoundError(fmt::format("there is no {} '{}'; {}", kind, excerpt(name), suggestion(name, known)));
}

void addScene(const std::string& name, Catalogue::Scenes& scenes) {
    const std::shared_ptr<const Scene> opened = openSceneNamed(name);
    checkSavedViews(*opened);
    const auto [entry, isNew] = scenes.try_emplace(opened->id, std::make_shared<const EditedScene>(opened));
    if (!isNew) {
        throw InputError(fmt::format("{}: its id, '{}', is also that of {}; rename one", name, opened->id,
                                     entry->second->current().scene->file.source));
    }
}

}  // namespace

Catalogue::Catalogue(std::vector<std::string> names)
    : names_(names.empty() ? builtInSceneNames() : std::move(names)) {
    for (const std::string& name : builtInSpeciesNames()) species_.push_back(loadSpecies(name));
}

void Catalogue::open() {
    Scenes opened;
    for (const std::string& name : sceneNames()) addScene(name, opened);
    replace(std::move(opened));
}

std::vector<std::string> Catalogue::reload() {
    std::vector<std::string> names;
    try {
        names = sceneNames();
    } catch (const std::exception& error) {
        return {error.what()};
    }
    const Scenes before = scenes();
    Scenes opened;
    std::vector<std::string> faults;
    for (const std::string& name : names) {
        try {
            addScene(name, opened);
        } catch (const std::exception& error) {
            faults.emplace_back(error.what());
            if (const auto old = before.find(fs::path(name).stem()); old != before.end()) opened.insert(*old);
        }
    }
    replace(std::move(opened));
    return faults;
}

Catalogue::Scenes Catalogue::scenes() const {
    const std::scoped_lock lock(scenesMutex_);
    return scenes_;
}

std::shared_ptr<const EditedScene> Catalogue::edits(const std::string& id) const {
    const std::scoped_lock lock(scenesMutex_);
    if (const auto found = scenes_.find(id); found != scenes_.end()) return found->second;
    refuseName("scene", id, keysOf(scenes_));
}

std::shared_ptr<const Portrait> Catalogue::portrait(const std::string& species) const {
    // Portrait would also open a file of that name, which no request may make it do.
    const std::vector<std::string> known = builtInSpeciesNames();
    if (!isAmong(species, known)) refuseName("species", species, known);
    const std::scoped_lock lock(portraitsMutex_);
    std::shared_ptr<const Portrait>& made = portraits_[species];
    if (!made) made = std::make_shared<const Portrait>(species);
    return made;
}

std::vector<std::string> Catalogue::sceneNames() const {
    std::vector<std::string> all;
    for (const std::string& name : names_) {
        std::error_code ignored;
        std::ranges::move(fs::is_directory(name, ignored) ? sceneFilesIn(name) : std::vector{name},
                          std::back_inserter(all));
    }
    return all;
}

void Catalogue::replace(Scenes scenes) {
    const std::scoped_lock lock(scenesMutex_);
    scenes_.swap(scenes);
}

}  // namespace verdure::service
