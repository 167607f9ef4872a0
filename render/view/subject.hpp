#pragma once

#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// What a picture is taken of: a scene, or one plant.
struct Subject {
    std::string stem;  ///< Names its picture in a folder.
    std::shared_ptr<const Scene> scene;
    /// Takes the scene with any edits of the request, and gives it in the request's year or pose.
    std::shared_ptr<const Scene> (*stage)(const std::shared_ptr<const Scene>&, const Request&);
    /// Takes the scene that `stage` gave.
    View (*view)(const Scene&, const Request&, const RequestLimits&);

    bool isPortrait() const;
};

Subject subjectOf(const std::shared_ptr<const Scene>& scene);
/// Takes what `openPortrait` gave.
Subject subjectOfPortrait(const std::shared_ptr<const Scene>& portrait, const std::string& stem);

/// A scene file with its saved edits, a built-in scene, a species file, a built-in species or a plant model.
Subject subjectNamed(const std::string& input);

/// The names of the views of such an input, without opening its data.
std::vector<std::string> savedViewsOf(const std::string& input);

/// Whether a name on the command line is that of a species or a model, and not of a scene.
bool isPlant(const std::string& input);

}  // namespace verdure
