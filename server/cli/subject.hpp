#pragma once

#include <functional>

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"
#include "server/cli/scene_draft.hpp"

namespace verdure::cli {

/// What `verdure render` takes a picture of.
struct Subject {
    std::string stem;  ///< Names its picture in a folder.
    std::shared_ptr<const Scene> scene;
    std::function<View(const Request&)> view;
};

/// A scene file, a built-in scene, a species file, a built-in species or a plant model.
Subject subjectNamed(const std::string& input);

/// The scene that `init` would write.
Subject subjectOfData(const DataFlags& data);

}  // namespace verdure::cli
