#pragma once

#include "render/gl/fence.hpp"
#include "render/gl/objects.hpp"

namespace verdure::gl {

/// Copies a buffer to the CPU's memory, while both go on with other work.
class Readback {
public:
    void start(const Buffer& source, size_t bytes);
    /// Valid until the next start. Throws DeadlineError.
    const void* await(const Deadline& deadline) const;

private:
    Name buffer_;
    size_t capacityBytes_ = 0;
    const void* mapped_ = nullptr;
    Fence fence_;
};

}  // namespace verdure::gl
