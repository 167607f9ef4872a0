#pragma once

#include <glm/ext/vector_uint2_sized.hpp>

#include "render/core/image.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// A picture of where grass and flowers grow, laid on the ground. See docs/landcover.md.
class GrassMap {
public:
    /// `pixelFromGround` counts from the picture's top left corner.
    GrassMap(const Image& picture, const dmat3& pixelFromGround, uint64_t contentHash);

    ivec2 size() const { return levels_.front().size(); }
    double pixelMetres() const { return pixelMetres_; }
    uint64_t contentHash() const { return contentHash_; }

    struct Sample {
        float grass = 0;
        float flowers = 0;
        float marked = 0;  ///< 1 on the map, and fading to 0 just beyond it.
    };
    Sample at(dvec2 point, double spacingMetres) const;

private:
    std::vector<Grid<glm::u8vec2>> levels_;  ///< Grass and flowers; each is half as wide as the last.
    dmat3 pixelFromGround_;
    double pixelMetres_;
    uint64_t contentHash_;
};

/// Throws InputError, naming the file and the cause, if it is no sound picture.
Image readGrassPicture(const std::filesystem::path& path);

std::shared_ptr<const GrassMap> openGrassMap(const Scene& scene);

}  // namespace verdure
