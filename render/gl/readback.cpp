#include "render/gl/readback.hpp"

#include "render/core/error.hpp"

namespace verdure::gl {

Bindings Readback::asStorage(int binding, size_t bytes) {
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(bytes);
    if (bytes > capacityBytes_) {
        buffer_ = makeBuffer();
        glNamedBufferStorage(buffer_.get(), size, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
        mapped_ = glMapNamedBufferRange(buffer_.get(), 0, size, kAccess);
        capacityBytes_ = mapped_ != nullptr ? bytes : 0;
        if (mapped_ == nullptr) throw DeviceError("the driver has no memory left to read a picture into");
    }
    return storage(binding, buffer_);
}

void Readback::send() {
    glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    fence_.set();
}

const void* Readback::await(const Deadline& deadline) const {
    fence_.await(deadline);
    return mapped_;
}

}  // namespace verdure::gl
