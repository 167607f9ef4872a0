#include "render/gl/bindings.hpp"

#include <algorithm>

namespace verdure::gl {
namespace {

template <size_t Count>
std::array<GLuint, Count> overlaid(std::array<GLuint, Count> under, const std::array<GLuint, Count>& over) {
    std::ranges::transform(under, over, under.begin(),
                           [](GLuint old, GLuint name) { return name != 0 ? name : old; });
    return under;
}

template <typename Names>
Bindings only(Names Bindings::*kind, int place, GLuint name) {
    Bindings bindings;
    (bindings.*kind).at(place) = name;
    return bindings;
}

}  // namespace

void Bindings::bindAlone(const Buffer& blank) const {
    auto allBlocks = blocks;
    std::ranges::replace(allBlocks, 0U, blank.name());
    glBindBuffersBase(GL_UNIFORM_BUFFER, 0, gpu::kUniformBlocks, allBlocks.data());
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, gpu::kStorageBuffers, storage.data());
    glBindTextures(0, gpu::kTextureUnits, textures.data());
    glBindImageTextures(0, gpu::kImageUnits, images.data());
}

Bindings operator+(const Bindings& first, const Bindings& second) {
    return {overlaid(first.blocks, second.blocks), overlaid(first.storage, second.storage),
            overlaid(first.textures, second.textures), overlaid(first.images, second.images)};
}

Bindings texture(int unit, const Texture& texture) {
    return only(&Bindings::textures, unit, texture.name());
}

Bindings image(int unit, const Texture& texture) {
    return only(&Bindings::images, unit, texture.name());
}

Bindings storage(int binding, const Buffer& buffer) {
    return only(&Bindings::storage, binding, buffer.name());
}

Bindings records(int unit, Buffer& buffer, GLenum format) {
    return only(&Bindings::textures, unit, buffer.asTexture(format));
}

}  // namespace verdure::gl
