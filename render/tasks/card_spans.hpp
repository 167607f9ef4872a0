// What both ways of drawing cards tell the shaders that cull them.
#pragma once

#include "render/tasks/products.hpp"
#include "shaders/arguments.h"

namespace verdure {

enum class CardLevel : uint8_t { Card, Splat };

/// The plants that may be of a level, in runs of at most a page.
inline std::vector<PlantRun> spansOf(const PlantDraws& draws, CardLevel level) {
    std::vector<PlantRun> spans;
    for (const PlantRun& run : level == CardLevel::Card ? draws.cards : draws.splats) {
        for (uint32_t done = 0; done < run.count; done += gpu::kPagePlants)
            spans.push_back({run.first + done, std::min<uint32_t>(run.count - done, gpu::kPagePlants)});
    }
    return spans;
}

/// For the camera, a plant that is listed at both levels is kept only at its own.
inline gpu::CardCullArguments cullArgumentsOf(Viewer viewer, CardLevel level) {
    return {.splats = level == CardLevel::Splat ? 1U : 0U,
            .splatFlag = viewer == Viewer::Camera ? gpu::kSeenAsSplat : 0};
}

}  // namespace verdure
