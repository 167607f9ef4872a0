#include "render/bake/shared_textures.hpp"

#include "render/bake/bake_cache.hpp"
#include "render/bake/billows.hpp"
#include "render/bake/cloud_map.hpp"
#include "render/bake/ground_textures.hpp"
#include "render/core/cache.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"

namespace verdure {
namespace {

constexpr const char* kCacheName = "textures";

GrainTexels bakeGrain() {
    GrainTexels texels;
    const std::array jobs{std::tuple(gpu::kNoiseLayer, "noise", &makeNoiseTexture),
                          std::tuple(gpu::kRockLayer, "rock", &makeRockTexture),
                          std::tuple(gpu::kSwardLayer, "sward", &makeSwardTexture),
                          std::tuple(gpu::kRubbleLayer, "rubble", &makeRubbleTexture),
                          std::tuple(gpu::kTussockLayer, "tussocks", &makeTussockTexture),
                          std::tuple(gpu::kCloudLayer, "clouds", &makeCloudMap)};
    parallelFor(jobs.size(), [&](size_t index) {
        const auto [layer, name, make] = jobs.at(index);
        texels.layers.at(layer) = BakeCache().get(hashBytes(name), make);
    });
    return texels;
}

GrassTexels filterGrass(const Scene& scene, uint64_t key) {
    std::vector<std::pair<const ClumpTexture*, float>> sources;
    for (size_t layer = 0; layer < scene.grassLooks.size(); ++layer) {
        for (const ClumpTexture& texture : scene.grassLooks[layer]->textures)
            sources.emplace_back(&texture, scene.file.grass[layer].alphaThreshold);
    }
    GrassTexels texels{key, std::vector<MaterialMips>(sources.size())};
    parallelFor(sources.size(), [&](size_t index) {
        texels.textures[index] = mipsOf(*sources[index].first, sources[index].second);
    });
    return texels;
}

}  // namespace

std::shared_ptr<const GrainTexels> grainTexels() {
    static Cache<std::monostate, GrainTexels> cache(kCacheName);
    return cache.get({}, bakeGrain);
}

std::shared_ptr<const BillowTexels> billowTexels() {
    static Cache<std::monostate, BillowTexels> cache(kCacheName);
    return cache.get({}, [] { return BillowTexels{BakeCache().get(hashBytes("billows"), makeBillows)}; });
}

std::shared_ptr<const GrassTexels> grassTexelsOf(const Scene& scene) {
    static Cache<uint64_t, GrassTexels> cache(kCacheName);
    uint64_t key = 0;
    for (size_t layer = 0; layer < scene.grassLooks.size(); ++layer)
        key = hashValues(key, scene.grassLooks[layer]->contentHash, scene.file.grass[layer].alphaThreshold);
    return cache.get(key, [&] { return filterGrass(scene, key); });
}

}  // namespace verdure
