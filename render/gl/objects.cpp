#include "render/gl/objects.hpp"

#include <algorithm>
#include <stdexcept>

namespace verdure::gl {
namespace {

/// OpenGL has no empty buffers, and a bound one must hold at least one element of any block's array.
constexpr size_t kSmallestBufferBytes = 256;

Name makeTexture(GLenum target) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

thread_local size_t bytesOfThisThread = 0;

}  // namespace

size_t allocatedBytes() {
    return bytesOfThisThread;
}

Allocation::Allocation(size_t bytes) : bytes_(bytes) {
    bytesOfThisThread += bytes_;
}

Allocation::~Allocation() {
    bytesOfThisThread -= bytes_;
}

Buffer::Buffer(size_t bytes, const void* data)
    : name_(makeBuffer()), bytes_(std::max(bytes, kSmallestBufferBytes)) {
    glNamedBufferStorage(name(), static_cast<GLsizeiptr>(bytes_.get()), nullptr, GL_DYNAMIC_STORAGE_BIT);
    if (data != nullptr) write(0, {static_cast<const std::byte*>(data), bytes});
}

void Buffer::reserve(size_t bytes) {
    if (bytes <= bytes_.get()) return;
    *this = Buffer();  // Frees the old storage first.
    *this = Buffer(std::max(bytes, std::min(bytes + bytes / 8, kMaxStorageBytes)));
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the name refers to.
void Buffer::write(size_t offsetBytes, std::span<const std::byte> data) {
    if (data.empty()) return;
    glNamedBufferSubData(name(), static_cast<GLintptr>(offsetBytes), static_cast<GLsizeiptr>(data.size()),
                         data.data());
}

void Buffer::read(std::span<std::byte> data) const {
    glGetNamedBufferSubData(name(), 0, static_cast<GLsizeiptr>(data.size()), data.data());
}

GLuint Buffer::asTexture(GLenum format) {
    if (texture_.get() == 0) {
        texture_ = makeTexture(GL_TEXTURE_BUFFER);
        glTextureBuffer(texture_.get(), format, name());
    }
    return texture_.get();
}

Texture::Texture(const TextureShape& shape)
    : name_(makeTexture(shape.target)), shape_(shape), bytes_(shape.bytes()) {
    const GLuint name = name_.get();
    if (shape.target == GL_TEXTURE_2D) {
        glTextureStorage2D(name, shape.mips, shape.format.stored, shape.size.x, shape.size.y);
    } else {
        glTextureStorage3D(name, shape.mips, shape.format.stored, shape.size.x, shape.size.y, shape.depth);
    }
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(shape.filter));
    glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, shape.filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTextureParameteri(name, axis, static_cast<GLint>(shape.wrap));
    }
}

void Texture::writeLayers(std::span<const std::byte> texels, int first, int layers) {
    const TexelFormat& format = shape_.format;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int mip = 0; mip < shape_.mips; ++mip) {
        const ivec2 size = glm::max(shape_.size >> mip, 1);
        const size_t bytes = format.sourceBytes * size.x * size.y * layers;
        if (texels.size() < bytes) throw std::logic_error("too few texels for a texture");
        if (shape_.target == GL_TEXTURE_2D) {
            glTextureSubImage2D(name(), mip, 0, 0, size.x, size.y, format.channels, format.type,
                                texels.data());
        } else {
            glTextureSubImage3D(name(), mip, 0, 0, first, size.x, size.y, layers, format.channels,
                                format.type, texels.data());
        }
        texels = texels.subspan(bytes);
    }
    if (!texels.empty()) throw std::logic_error("too many texels for a texture");
}

Name makeBuffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

Name makeFramebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

Name makeVertexArray() {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

}  // namespace verdure::gl
