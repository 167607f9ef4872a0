#include "server/service/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/scene/scene_reader.hpp"
#include "render/view/resolve.hpp"

namespace verdure::service {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> sceneFilesIn(const fs::path& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (const fs::path& path : fs::directory_iterator(folder, error)) {
        const bool skipped =
            path.filename().string().starts_with('.') || path.string().ends_with(kEditFileSuffix);
        if (!skipped && lowerCase(path.extension().string()) == ".json" && !isSpeciesFile(path))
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

}  // namespace

Catalogue::Catalogue(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        std::error_code ignored;
        for (const std::string& one :
             fs::is_directory(name, ignored) ? sceneFilesIn(name) : std::vector{name})
            add(one);
    }
    if (names.empty()) {
        for (const std::string& name : builtInSceneNames()) add(name);
    }
    for (const std::string& name : builtInSpeciesNames()) species_.push_back(loadSpecies(name));
}

void Catalogue::add(const std::string& name) {
    const std::shared_ptr<const Scene> opened = openSceneNamed(name);
    checkSavedViews(*opened);
    if (const auto [entry, isNew] = scenes_.try_emplace(opened->id, opened); !isNew) {
        throw InputError(fmt::format("{}: its id, '{}', is also that of {}; rename one", name, opened->id,
                                     entry->second.current().scene->file.source));
    }
}

const EditedScene& Catalogue::edits(const std::string& id) const {
    if (const auto found = scenes_.find(id); found != scenes_.end()) return found->second;
    refuseName("scene", id, keysOf(scenes_));
}

const Portrait& Catalogue::portrait(const std::string& species) const {
    // Portrait would also open a file of that name, which no request may make it do.
    const std::vector<std::string> known = builtInSpeciesNames();
    if (!isAmong(species, known)) refuseName("species", species, known);
    const std::scoped_lock lock(portraitsMutex_);
    return portraits_.try_emplace(species, species).first->second;
}

}  // namespace verdure::service
