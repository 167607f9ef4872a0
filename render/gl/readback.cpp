#include "render/gl/readback.hpp"

#include "render/core/error.hpp"

namespace verdure::gl {

void Readback::start(const Buffer& source, size_t bytes) {
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(bytes);
    if (bytes > capacityBytes_) {
        buffer_ = makeBuffer();
        glNamedBufferStorage(buffer_.get(), size, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
        mapped_ = glMapNamedBufferRange(buffer_.get(), 0, size, kAccess);
        capacityBytes_ = mapped_ != nullptr ? bytes : 0;
        if (mapped_ == nullptr) throw DeviceError("the driver has no memory left to read a picture into");
    }
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(source.name(), buffer_.get(), 0, 0, size);
    fence_.set();
}

const void* Readback::await(const Deadline& deadline) const {
    fence_.await(deadline);
    return mapped_;
}

}  // namespace verdure::gl
