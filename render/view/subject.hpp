#pragma once

#include <functional>

#include "render/scene/scene.hpp"
#include "render/view/portrait.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// What a picture is taken of: a scene, or one plant.
struct Subject {
    std::string stem;  ///< Names its picture in a folder.
    std::shared_ptr<const Scene> scene;
    /// It is given the scene with any edits of the request.
    std::function<View(const Scene&, const Request&, const RequestLimits&)> view;
    bool grows = true;  ///< A portrait is the same in every year.
};

Subject subjectOf(const std::shared_ptr<const Scene>& scene);
Subject subjectOf(const std::shared_ptr<const Portrait>& portrait, const std::string& stem);

/// A scene file with its saved edits, a built-in scene, a species file, a built-in species or a plant model.
Subject subjectNamed(const std::string& input);

/// The names of the views of such an input, without opening its data.
std::vector<std::string> savedViewsOf(const std::string& input);

/// Whether a name on the command line is that of a species or a model, and not of a scene.
bool isPlant(const std::string& input);

}  // namespace verdure
