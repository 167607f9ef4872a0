#pragma once

#include <array>
#include "render/gl/objects.hpp"
#include "shaders/bindings.h"

namespace verdure::gl {

constexpr size_t kLargestBlockBytes = 1024;

/// What a program is given to read and write, as a value. Passes hand these to each other, and add up those
/// that they need. It only refers to buffers and textures, so it is good until one of them is replaced.
struct Bindings {
    std::array<GLuint, gpu::kUniformBlocks> blocks{};
    std::array<GLuint, gpu::kStorageBuffers> storage{};
    std::array<GLuint, gpu::kTextureUnits> textures{};
    std::array<GLuint, gpu::kImageUnits> images{};
};

/// Makes bindings current, and unbinds what they leave out, so that no pass can come to depend on what an
/// earlier one left behind.
class Binder {
public:
    Binder();

    void bind(const Bindings& bindings) const;

private:
    Buffer blank_;  ///< OpenGL wants a buffer behind every uniform block, used or not.
};

/// Where both bind the same place, the second wins.
Bindings operator+(const Bindings& first, const Bindings& second);

Bindings texture(int unit, const Texture& texture);
Bindings image(int unit, const Texture& texture);
Bindings storage(int binding, const Buffer& buffer);
Bindings storage(int binding, const Name& buffer);
/// Binds a buffer as a texture, by default of four words a texel.
Bindings records(int unit, Buffer& buffer, GLenum format = GL_RGBA32UI);

/// A uniform block at a fixed binding.
template <typename Block, int Binding>
class UniformBlock {
public:
    /// The new content also shows through the bindings that earlier calls gave.
    Bindings holding(const Block& block) {
        buffer_.write(0, std::as_bytes(std::span(&block, 1)));
        Bindings bindings;
        bindings.blocks[Binding] = buffer_.name();
        return bindings;
    }

private:
    static_assert(sizeof(Block) % sizeof(vec4) == 0, "std140 rounds a block up to whole vectors");
    static_assert(sizeof(Block) <= kLargestBlockBytes);
    Buffer buffer_{sizeof(Block)};
};

template <typename Block>
using ArgumentBlock = UniformBlock<Block, gpu::kArgumentBlock>;

}  // namespace verdure::gl
