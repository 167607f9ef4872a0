// Move-only OpenGL objects. They need a current context for their whole life.
#pragma once

#include <glad/gl.h>

#include <span>
#include <utility>
#include <vector>

#include "render/core/math.hpp"

namespace verdure::gl {

/// The least that OpenGL 4.5 promises.
constexpr size_t kMaxLayers = 2048;
constexpr size_t kMaxStorageBytes = size_t{1} << 27;

/// Owns one OpenGL name.
class Name {
public:
    using Release = void (*)(GLuint);

    Name() = default;
    Name(GLuint name, Release release) : name_(name), release_(release) {}
    Name(Name&& other) noexcept { *this = std::move(other); }
    Name& operator=(Name&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
    ~Name() {
        if (name_ != 0) release_(name_);
    }

    GLuint get() const { return name_; }

private:
    GLuint name_ = 0;
    Release release_ = nullptr;
};

class Buffer {
public:
    /// With no `data`, the content is undefined.
    explicit Buffer(size_t bytes = 0, const void* data = nullptr);
    template <typename T>
    explicit Buffer(const std::vector<T>& items) : Buffer(items.size() * sizeof(T), items.data()) {}

    GLuint name() const { return name_.get(); }
    size_t bytes() const { return bytes_; }

    /// Loses the content if it has to grow.
    void reserve(size_t bytes);
    void write(size_t offsetBytes, std::span<const std::byte> data);
    void read(std::span<std::byte> data) const;

    void bindAsStorage(int binding) const;
    /// As a buffer texture, by default of four words a texel.
    void bindAsRecords(int unit, GLenum format = GL_RGBA32UI);

    /// Replaces the content, and binds it as records.
    template <typename T>
    void store(const std::vector<T>& items, int unit, GLenum format = GL_RGBA32UI) {
        reserve(items.size() * sizeof(T));
        write(0, std::as_bytes(std::span(items)));
        bindAsRecords(unit, format);
    }

private:
    Name name_;
    Name texture_;
    size_t bytes_;
};

/// A uniform block at a fixed binding.
template <typename Block, int Binding>
class UniformBlock {
public:
    void set(const Block& block) {
        buffer_.write(0, std::as_bytes(std::span(&block, 1)));
        glBindBufferBase(GL_UNIFORM_BUFFER, Binding, buffer_.name());
    }

private:
    static_assert(sizeof(Block) % sizeof(vec4) == 0, "std140 rounds a block up to whole vectors");
    Buffer buffer_{sizeof(Block)};
};

/// How a texture stores its texels, and how they lie in the memory that they come from.
struct TexelFormat {
    GLenum stored;
    GLenum channels;
    GLenum type;
    size_t sourceBytes;
};
constexpr TexelFormat kByte{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
constexpr TexelFormat kFourBytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
constexpr TexelFormat kFloat{GL_R32F, GL_RED, GL_FLOAT, 4};
constexpr TexelFormat kTwoFloats{GL_RG32F, GL_RG, GL_FLOAT, 8};
constexpr TexelFormat kFourFloats{GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
constexpr TexelFormat kTwoWords{GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8};
constexpr TexelFormat kFourWords{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
constexpr TexelFormat kShortDepth{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2};
constexpr TexelFormat kFloatDepth{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4};

struct TextureShape {
    GLenum target = GL_TEXTURE_2D;
    TexelFormat format = kFourBytes;
    ivec2 size{1};
    int depth = 1;  ///< Layers of an array, or slices of a volume.
    int mips = 1;
    GLenum filter = GL_LINEAR;  ///< For minifying; GL_NEAREST also magnifies so.
    GLenum wrap = GL_CLAMP_TO_EDGE;
};

class Texture {
public:
    Texture() = default;
    explicit Texture(const TextureShape& shape);

    GLuint name() const { return name_.get(); }
    const TextureShape& shape() const { return shape_; }

    /// Fills one layer of an array, or else the whole texture, from its mip levels laid end to end.
    template <typename T>
    void write(const std::vector<T>& texels, int layer = 0) {
        writeBytes(std::as_bytes(std::span(texels)), layer);
    }
    void bind(int unit) const { glBindTextureUnit(unit, name()); }
    void bindAsImage(int unit, GLenum access) const;

private:
    void writeBytes(std::span<const std::byte> texels, int layer);

    Name name_;
    TextureShape shape_;
};

Name makeBuffer();
Name makeFramebuffer();
Name makeVertexArray();

}  // namespace verdure::gl
