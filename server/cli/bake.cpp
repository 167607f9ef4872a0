#include <fmt/core.h>
#include <unistd.h>

#include "render/bake/shared_textures.hpp"
#include "render/bake/species_bake.hpp"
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
    if (inputs.empty()) {
        for (const std::string& name : builtInSpeciesNames()) all.push_back(loadSpecies(name));
    }
    for (const std::string& input : inputs) {
        const Subject subject = subjectNamed(input);
        all.insert(all.end(), subject.scene->species.begin(), subject.scene->species.end());
    }
    return all;
}

}  // namespace

void bake(const std::vector<std::string>& inputs) {
    const std::vector<Species> all = speciesOf(inputs);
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
