#pragma once

#include "render/core/hash.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The scene without the woods that are made up round the user's own trees, for maps and tables, which hold
/// only the data. If it has no such woods, the result points to the scene itself and does not own it.
inline std::shared_ptr<const Scene> dataAloneOf(const Scene& scene) {
    if (!scene.surroundings) return {std::shared_ptr<const Scene>(), &scene};
    auto alone = std::make_shared<Scene>(scene);
    std::erase(alone->landLayers, std::exchange(alone->surroundings, nullptr));
    alone->revision = hashBytes("data alone", scene.revision);
    return alone;
}

}  // namespace verdure
