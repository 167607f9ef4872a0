// The textures that every scene uses, through the cache.
#pragma once

#include "render/bake/bake_cache.hpp"
#include "render/core/image.hpp"

namespace verdure {

struct GroundTexels {
    std::vector<u8vec4> noise;
    std::vector<u8vec4> rock;
    std::vector<u8vec4> sward;
};

GroundTexels groundTexels(const BakeCache& cache);
std::vector<uint8_t> billowTexels(const BakeCache& cache);

}  // namespace verdure
