#pragma once

#include "render/gl/bindings.hpp"
#include "render/gl/fence.hpp"

namespace verdure::gl {

/// A buffer in the host's memory, which a shader writes without making the host wait.
class Readback {
public:
    /// Binds it as storage for at least `bytes`. What `await` gave before is no longer good.
    Bindings asStorage(int binding, size_t bytes);
    /// Call this after the dispatch that writes it.
    void send();
    /// Throws DeadlineError.
    const void* await(const Deadline& deadline) const;

private:
    Name buffer_;
    size_t capacityBytes_ = 0;
    const void* mapped_ = nullptr;
    Fence fence_;
};

}  // namespace verdure::gl
