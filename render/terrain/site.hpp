#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// What a scene knows of one point.
struct SiteReport {
    double elevationMetres;
    bool isInScene;  ///< If not, it is beyond the edge of the data, in the surroundings.
    bool isWater;
    std::string region;
    std::string climate;               ///< A Koeppen class.
    std::vector<std::string> species;  ///< The trees that may grow there.
};

SiteReport siteAt(const Scene& scene, dvec2 ground);

}  // namespace verdure
