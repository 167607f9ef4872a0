#include "server/service/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/holding.hpp"
#include "render/core/parallel.hpp"
#include "render/core/text.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/portrait.hpp"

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
    std::sort(files.begin(), files.end());
    return files;
}

[[noreturn]] void refuseName(std::string_view kind, const std::string& name,
                             const std::vector<std::string>& known) {
    throw NotFoundError(fmt::format("there is no {} '{}'; {}", kind, excerpt(name), suggestion(name, known)));
}

/// Returns what is wrong, if the id is taken.
std::string addScene(const std::shared_ptr<const ListedScene>& scene, Catalogue::Scenes& scenes) {
    const auto [entry, isNew] = scenes.try_emplace(scene->id(), scene);
    if (isNew) return {};
    return fmt::format("{}: its id, '{}', is also that of {}; rename one", scene->name(), scene->id(),
                       entry->second->name());
}

}  // namespace

Catalogue::Catalogue(std::vector<std::string> names, std::optional<PlaceSources> sources,
                     const std::string& store)
    : names_(names.empty() ? builtInSceneNames() : std::move(names)), places_(std::move(sources)) {
    if (!store.empty()) store_.emplace(store);
    for (const std::string& name : builtInSpeciesNames()) species_.push_back(loadSpecies(name));
}

void Catalogue::open() {
    Scenes opened;
    for (const auto& scene : openAll()) {
        if (!scene->fault().empty() && isAmong(scene->name(), names_)) throw InputError(scene->fault());
        if (const std::string clash = addScene(scene, opened); !clash.empty()) throw InputError(clash);
    }
    replace(std::move(opened));
}

std::vector<std::string> Catalogue::reload() {
    std::vector<std::shared_ptr<const ListedScene>> all;
    try {
        all = openAll();
    } catch (const std::runtime_error& error) {
        return {error.what()};
    }
    const Scenes before = scenes();
    Scenes opened;
    std::vector<std::string> faults;
    for (std::shared_ptr<const ListedScene>& scene : all) {
        const auto old = before.find(scene->id());
        if (!scene->fault().empty() && old != before.end() && old->second->fault().empty())
            faults.push_back(std::exchange(scene, old->second)->fault());
        if (std::string clash = addScene(scene, opened); !clash.empty()) faults.push_back(std::move(clash));
    }
    replace(std::move(opened));
    return faults;
}

Catalogue::Scenes Catalogue::scenes() const {
    const std::scoped_lock lock(scenesMutex_);
    return scenes_;
}

Catalogue::Scenes Catalogue::scenesAndUploads() const {
    Scenes all = scenes();
    for (const std::string& id : store_ ? store_->ids() : std::vector<std::string>()) {
        if (const auto scene = store_->find(id)) all.try_emplace(id, scene);
    }
    return all;
}

std::shared_ptr<const ListedScene> Catalogue::listed(const std::string& id) const {
    std::unique_lock lock(scenesMutex_);
    if (const auto found = scenes_.find(id); found != scenes_.end()) return found->second;
    lock.unlock();
    if (isPlaceName(id)) return places_.get(id);
    if (auto uploaded = store_ ? store_->find(id) : nullptr) return uploaded;
    std::vector<std::string> known = keysOf(scenes());
    if (store_) std::ranges::move(store_->ids(), std::back_inserter(known));
    refuseName("scene", id, known);
}

/// The result holds the listed scene too, which keeps a place's rasters on the disk.
std::shared_ptr<const EditedScene> Catalogue::edits(const std::string& id) const {
    const std::shared_ptr<const ListedScene> scene = listed(id);
    return holding(scene, scene->open());
}

/// The result holds the open scene too, or the tiles of its own picture could push that out of the cache.
std::shared_ptr<const Scene> Catalogue::scene(const std::string& id) const {
    const std::shared_ptr<const EditedScene> open = edits(id);
    return holding(open, open->current().scene);
}

std::shared_ptr<const Scene> Catalogue::portrait(const std::string& species) const {
    // loadSpecies would also open a file of that name, which no request may make it do.
    const std::vector<std::string> known = builtInSpeciesNames();
    if (!isAmong(species, known)) refuseName("species", species, known);
    const std::scoped_lock lock(portraitsMutex_);
    std::shared_ptr<const Scene>& made = portraits_[species];
    if (!made) made = openPortrait(loadSpecies(species));
    return made;
}

std::vector<std::shared_ptr<const ListedScene>> Catalogue::openAll() const {
    std::vector<std::string> all;
    for (const std::string& name : names_) {
        if (isPlaceName(name)) continue;
        std::error_code ignored;
        std::ranges::move(fs::is_directory(name, ignored) ? sceneFilesIn(name) : std::vector{name},
                          std::back_inserter(all));
    }
    // The store may be a folder that is served too.
    std::erase_if(all, [&](const std::string& file) { return store_ && store_->holds(file); });
    std::vector<std::shared_ptr<const ListedScene>> scenes(all.size());
    parallelFor(all.size(),
                [&](size_t index) { scenes[index] = std::make_shared<const ListedScene>(all[index]); });
    for (const std::string& name : names_) {
        if (isPlaceName(name)) scenes.push_back(places_.get(name));
    }
    return scenes;
}

void Catalogue::replace(Scenes scenes) {
    const std::scoped_lock lock(scenesMutex_);
    scenes_.swap(scenes);
}

}  // namespace verdure::service
