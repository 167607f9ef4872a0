#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// A copy of a scene, to be changed. It keeps alive the original, to which some of its layers refer.
inline std::shared_ptr<Scene> derivedFrom(const std::shared_ptr<const Scene>& original) {
    const auto both = std::make_shared<std::pair<std::shared_ptr<const Scene>, Scene>>(original, *original);
    return {both, &both->second};
}

}  // namespace verdure
