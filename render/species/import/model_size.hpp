// glTF is meant to be in metres and OBJ has no unit, but many tools export centimetres or millimetres.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "render/species/species.hpp"

namespace verdure {

/// A model's file, whose unit may follow its name, as in "tree.glb:cm".
struct ModelName {
    explicit ModelName(const std::filesystem::path& name);

    std::filesystem::path file;
    std::string unit;  ///< Empty if none follows.
};

/// The height in metres of a model that is so many of its own units tall. If its name gives no unit, its size
/// suggests one. Throws InputError if it is too tall for a plant.
float heightMetresOf(float heightUnits, const ModelName& name);

/// The symbol of the unit in which a species' model was read. Empty if it is the metre, or there is no model.
std::string smallUnitOf(const Species& species);
/// Says which unit that is, and how to change it. Empty if it is the metre.
std::string rescalingOf(const Species& species);

}  // namespace verdure
