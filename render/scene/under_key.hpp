#pragma once

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

/// Runs `step`, and blames a key of the scene file for any fault.
template <typename Step>
auto underKey(const SceneFile& file, std::string_view key, Step step) {
    try {
        return step();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: key '{}': {}", file.source, key, error.what()));
    }
}

}  // namespace verdure
