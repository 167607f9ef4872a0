#include "render/bake/shared_textures.hpp"

#include "render/bake/billows.hpp"
#include "render/bake/ground_textures.hpp"
#include "render/core/hash.hpp"
#include "render/core/parallel.hpp"

namespace verdure {

GroundTexels groundTexels(const BakeCache& cache) {
    GroundTexels texels;
    const std::array jobs{std::tuple(&texels.noise, "noise", &makeNoiseTexture),
                          std::tuple(&texels.rock, "rock", &makeRockTexture),
                          std::tuple(&texels.sward, "sward", &makeSwardTexture)};
    parallelFor(jobs.size(), [&](size_t index) {
        const auto [target, name, make] = jobs.at(index);
        *target = cache.get(hashBytes(name), make);
    });
    return texels;
}

std::vector<uint8_t> billowTexels(const BakeCache& cache) {
    return cache.get(hashBytes("billows"), makeBillows);
}

}  // namespace verdure
