#pragma once

#include "render/tasks/g_buffer.hpp"

namespace verdure {

/// Hands the water the picture that it reflects, or tells it that there is none.
class MirrorBinder {
public:
    MirrorPicture of(const GBuffer& reflection, const gpu::MirrorBlock& block) {
        return {reflection.asMirror() + block_.holding(block)};
    }

    /// It binds blank textures, or llvmpipe would compile the water's shader a second time.
    MirrorPicture none() {
        return {gl::texture(gpu::kMirrorUnit, blankPicture_) +
                gl::texture(gpu::kMirrorDepthUnit, blankDepths_) + block_.holding({})};
    }

private:
    /// Like nearly every reflection's, its sides are not powers of two.
    static constexpr ivec2 kBlankPixels{3};

    gl::UniformBlock<gpu::MirrorBlock, gpu::kMirrorBlock> block_;
    gl::Texture blankPicture_{{.format = gl::kFourFloats, .size = kBlankPixels}};
    gl::Texture blankDepths_{{.format = gl::kFloatDepth, .size = kBlankPixels, .filter = GL_NEAREST}};
};

}  // namespace verdure
