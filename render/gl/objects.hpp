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
constexpr int kMaxSamplersInStage = 16;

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

/// What all the buffers and textures of this thread hold, and so of its context.
size_t allocatedBytes();

/// Counts towards allocatedBytes() while it lives.
class Allocation {
public:
    explicit Allocation(size_t bytes = 0);
    Allocation(Allocation&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
    Allocation& operator=(Allocation&& other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Allocation();

    size_t get() const { return bytes_; }

private:
    size_t bytes_;
};

class Buffer {
public:
    /// With no `data`, the content is undefined.
    explicit Buffer(size_t bytes = 0, const void* data = nullptr);
    template <typename T>
    explicit Buffer(const std::vector<T>& items) : Buffer(items.size() * sizeof(T), items.data()) {}

    GLuint name() const { return name_.get(); }

    /// Loses the content if it has to grow.
    void reserve(size_t bytes);
    void write(size_t offsetBytes, std::span<const std::byte> data);
    void read(std::span<std::byte> data) const;

    /// Replaces the content, and grows if it must.
    template <typename T>
    void store(const std::vector<T>& items) {
        reserve(items.size() * sizeof(T));
        write(0, std::as_bytes(std::span(items)));
    }

    /// The name of a buffer texture over it. The first `format` that is asked for stays.
    GLuint asTexture(GLenum format);

private:
    Name name_;
    Name texture_;
    Allocation bytes_;
};

/// How a texture stores its texels, and how they lie in the memory that they come from.
struct TexelFormat {
    GLenum stored;
    GLenum channels;
    GLenum type;
    size_t sourceBytes;
};
constexpr TexelFormat kByte{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
constexpr TexelFormat kShort{GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2};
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

    size_t bytes() const { return format.sourceBytes * size.x * size.y * depth * (mips > 1 ? 4 : 3) / 3; }
};

class Texture {
public:
    Texture() = default;
    explicit Texture(const TextureShape& shape);

    GLuint name() const { return name_.get(); }
    const TextureShape& shape() const { return shape_; }

    /// Fills the whole texture from its mip levels, laid end to end.
    template <typename T>
    void write(const std::vector<T>& texels) {
        writeLayers(std::as_bytes(std::span(texels)), 0, shape_.depth);
    }
    /// The same, for some layers of an array.
    template <typename T>
    void write(const std::vector<T>& texels, int firstLayer, int layers = 1) {
        writeLayers(std::as_bytes(std::span(texels)), firstLayer, layers);
    }

private:
    void writeLayers(std::span<const std::byte> texels, int first, int layers);

    Name name_;
    TextureShape shape_;
    Allocation bytes_;
};

Name makeBuffer();
Name makeFramebuffer();
Name makeVertexArray();

}  // namespace verdure::gl
