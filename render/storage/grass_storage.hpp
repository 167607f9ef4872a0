#pragma once

#include "render/frame/grass_plan.hpp"
#include "render/gl/objects.hpp"

namespace verdure {

/// Holds the textures of one scene's layers of grass, and a frame's clumps.
class GrassStorage {
public:
    void bind(const Scene& scene, const GrassPlan& plan);

private:
    void storeLayers(const Scene& scene);

    std::optional<uint64_t> revision_;
    gl::Texture masks_;
    gl::Texture albedos_;
    gl::Buffer layers_;
    gl::Buffer clumps_;
};

}  // namespace verdure
