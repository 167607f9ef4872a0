#pragma once

#include "render/bake/openness.hpp"
#include "render/core/lanes.hpp"

namespace verdure {

/// Works out what a point of a model shows, as the mesh shaders would.
class ModelSurface {
public:
    struct Point {
        vec4 albedo;  ///< And 1 for a leaf.
        vec3 normal;
        vec4 openness;
    };

    /// What lies at a point, unlit. Reading it mostly waits for memory, so it is a step of its own: a loop of
    /// nothing else waits for many points at once.
    struct Texel {
        int32_t triangle;
        vec2 weights;
        u8vec4 albedo;
        u8vec4 normal;
    };

    ModelSurface(const PlantModel& model, const std::vector<PlantMaterial>& materials,
                 const Openness& openness);

    /// `triangle` and `weights` are as in Hits.
    Texel read(int32_t triangle, vec2 weights) const;
    Point at(const Texel& texel, vec3 toViewer) const;

private:
    /// All that is blended over a triangle, in one line of the processor's cache.
    struct alignas(64) Vertex {
        Floats normalAndU;
        Floats crownNormalAndV;
        Floats colour;
        Floats openness;
    };
    struct Triangle {
        glm::uvec3 corners;
        bool twoSided;
        vec4 tangent;
        const PlantMaterial* material;
    };

    vec4 blend(int32_t triangle, vec2 weights, Floats Vertex::*member) const;

    std::vector<Vertex> vertices_;
    std::vector<Triangle> triangles_;
};

}  // namespace verdure
