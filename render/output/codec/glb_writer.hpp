// Builds a binary glTF 2.0. It takes metres east, north and up, and writes glTF's axes, where y is up.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/core/image.hpp"
#include "render/view/camera.hpp"

namespace tinygltf {
class Model;
}

namespace verdure {

struct GlbMaterial {
    std::string name;
    Image albedo;
    std::optional<float> alphaCutoff;  ///< With it, the material is a two-sided cut-out.
    bool repeats = false;
    /// As KHR_materials_diffuse_transmission has them. The share is taken from what the albedo reflects.
    float transmittedShare = 0;
    vec3 transmittedColour{1};
};

struct GlbSurface {
    int material = 0;
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;      ///< v = 0 is a picture's first row.
    std::vector<vec3> colours;  ///< From 0 to 1; may be empty.
    std::vector<uint32_t> indices;
};

struct GlbNode {
    std::string name;
    std::optional<int> mesh;
    dvec3 position{0};
    dmat3 rotation{1};
    dvec3 scale{1};
    std::vector<int> children;
    std::vector<std::pair<std::string, std::string>> texts;  ///< Its extras, with `numbers`.
    std::vector<std::pair<std::string, double>> numbers;
};

/// Each `add` returns the index by which later ones refer to what it added.
class GlbWriter {
public:
    GlbWriter();
    ~GlbWriter();
    GlbWriter(const GlbWriter&) = delete;
    GlbWriter& operator=(const GlbWriter&) = delete;

    int addMaterial(const GlbMaterial& from);
    /// Empty if no surface has a triangle.
    std::optional<int> addMesh(const std::string& name, const std::vector<GlbSurface>& surfaces);
    int addNode(const GlbNode& node);
    int addSun(const dvec3& toSun, double lux);
    int addCamera(const Camera& from, double farMetres);

    std::string bytes(const GlbNode& root);

private:
    int addView(const void* data, size_t bytes, int target);
    template <typename T>
    int addAccessor(const std::vector<T>& values);
    int addPositions(const std::vector<vec3>& positions);

    std::unique_ptr<tinygltf::Model> model_;
};

}  // namespace verdure
