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

Binder::Binder() : blank_(std::vector<std::byte>(kLargestBlockBytes)) {}

void Binder::bind(const Bindings& bindings) const {
    auto blocks = bindings.blocks;
    std::ranges::replace(blocks, 0U, blank_.name());
    glBindBuffersBase(GL_UNIFORM_BUFFER, 0, gpu::kUniformBlocks, blocks.data());
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, gpu::kStorageBuffers, bindings.storage.data());
    glBindImageTextures(0, gpu::kImageUnits, bindings.images.data());
    glBindTextures(0, gpu::kTextureUnits, bindings.textures.data());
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

Bindings storage(int binding, const Name& buffer) {
    return only(&Bindings::storage, binding, buffer.get());
}

Bindings records(int unit, Buffer& buffer, GLenum format) {
    return only(&Bindings::textures, unit, buffer.asTexture(format));
}

}  // namespace verdure::gl
