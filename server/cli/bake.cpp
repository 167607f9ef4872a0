#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "render/bake/shared_textures.hpp"
#include "render/bake/species_bake.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/subject.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/progress.hpp"

namespace verdure::cli {
namespace {

/// A render shrugs off a cache that it cannot write, but here that is the whole job.
std::filesystem::path writableCacheFolder() {
    std::filesystem::path folder = BakeCache::defaultFolder();
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    if (access(folder.c_str(), W_OK) == 0) return folder;
    throw std::runtime_error(fmt::format(
        "cannot write bakes to '{}'; set XDG_CACHE_HOME to a writable folder's full path", folder.string()));
}

std::vector<Species> speciesOf(const std::vector<std::string>& inputs) {
    std::vector<Species> all;
    for (const std::string& input : inputs) {
        const Subject subject = subjectNamed(input);
        for (const Species& species : subject.scene->species) {
            if (std::ranges::count(all, species.contentHash, &Species::contentHash) == 0)
                all.push_back(species);
        }
    }
    return all;
}

}  // namespace

void bake(const std::vector<std::string>& inputs) {
    // All the built-in species would take minutes, and would not fit in the cache.
    const std::vector<Species> all = speciesOf(inputs.empty() ? builtInSceneNames() : inputs);
    const std::filesystem::path folder = writableCacheFolder();
    Progress progress(all.size(), "species");
    const BakeCache cache(folder);
    grainTexels();
    billowTexels();
    size_t made = 0;
    for (const Species& species : all) {
        made += bakeSpecies(species, cache);
        progress.advance();
    }
    progress.say(fmt::format("Added {} bakes to {}", made, folder.string()));
}

}  // namespace verdure::cli
