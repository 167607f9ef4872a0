#pragma once

#include "render/core/json_reader.hpp"
#include "render/scene/scene_file.hpp"

namespace verdure {

/// Other generated woods on the same land, as a line of a batch asks for them.
class ForestVariation {
public:
    /// Takes an object with any of `species`, `cover` and `height_scale`.
    explicit ForestVariation(const JsonReader& object);

    /// Throws InputError if the scene's own data rule it out.
    SceneFile appliedTo(SceneFile file) const;

private:
    std::vector<SpeciesShare> species_;
    std::optional<double> cover_;
    std::optional<double> heightScale_;
    uint64_t textHash_;
};

inline SceneFile varied(SceneFile file, const std::optional<ForestVariation>& forest) {
    return forest ? forest->appliedTo(std::move(file)) : std::move(file);
}

}  // namespace verdure
