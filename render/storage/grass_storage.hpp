#pragma once

#include "render/frame/prepared_picture.hpp"
#include "render/gl/bindings.hpp"

namespace verdure {

/// Holds the textures of one scene's layers of grass, and a piece's clumps.
class GrassStorage {
public:
    gl::Bindings storeLayers(const PreparedPicture& picture);
    gl::Bindings storeClumps(const GrassPlan& plan);

private:
    void storeTextures(const GrassTexels& texels);

    std::optional<uint64_t> texelsKey_;
    gl::Texture masks_;
    gl::Texture albedos_;
    gl::Buffer layers_;
    gl::Buffer clumps_;
};

}  // namespace verdure
