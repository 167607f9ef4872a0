#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "render/bake/shared_textures.hpp"
#include "render/bake/species_bake.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/subject.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/named_inputs.hpp"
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

/// All the built-in species would take many minutes. A planet may grow any of them, so it gets only those
/// that are seen from afar.
bool isWorthBaking(const Scene& scene, size_t species) {
    const std::vector<vec4>& shares = scene.canopyMix.shares;
    return !scene.planet || !scene.flora || (species < shares.size() && shares[species] != vec4(0));
}

std::vector<Species> speciesOf(const BakeOptions& options) {
    std::vector<Species> all;
    for (const std::string& input : options.inputs.empty() ? builtInSceneNames() : options.inputs) {
        const std::shared_ptr<const Scene> scene = subjectOfInput(input, options.places).scene;
        for (size_t index = 0; index < scene->species.size(); ++index) {
            const Species& species = scene->species[index];
            if (isWorthBaking(*scene, index) &&
                std::ranges::count(all, species.contentHash, &Species::contentHash) == 0)
                all.push_back(species);
        }
    }
    return all;
}

}  // namespace

void bake(const BakeOptions& options) {
    const std::vector<Species> all = speciesOf(options);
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
