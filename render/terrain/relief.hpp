#pragma once

#include <span>
#include <vector>
#include "render/scene/scene.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

struct HeightStatistics {
    float low;
    float high;
    float mean;
    float deviation;
};

/// The shape of the bare land, before any layer changes it. Each scene has one, which is chosen when it
/// opens. A height depends only on its point and the spacing, never on the rest of the batch.
class Relief {
public:
    struct Shape {
        std::vector<float> heights;
        /// Metres to add for relief that is finer than the elevation. It is empty where there is none.
        std::vector<float> hummocks;
    };

    virtual ~Relief() = default;

    /// Metres above the sea, without detail finer than `spacingMetres`.
    virtual std::vector<float> heightsAt(std::span<const dvec2> points, double spacingMetres) const = 0;
    virtual Shape shapeAt(std::span<const dvec2> points, double spacingMetres) const = 0;

    /// These describe the scene's data. Scenery beyond the data strays a little further.
    virtual HeightStatistics statistics() const = 0;
    /// These describe the land that sets the weather at a point.
    virtual HeightStatistics statisticsAround(dvec2 /*point*/) const { return statistics(); }

    /// How far the ground in a quad may stray between samples that are `spacingMetres` apart.
    virtual float unseenMetres(const Quad& quad, double spacingMetres) const = 0;
};

}  // namespace verdure
