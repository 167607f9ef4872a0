#pragma once

#include <glad/gl.h>

#include <memory>
#include <vector>

#include "render/core/deadline.hpp"

namespace verdure::gl {

/// Keeps the driver at most two batches behind. A draw cannot be stopped, and llvmpipe holds all its
/// triangles in memory, so this bounds both the time past a deadline and the memory.
class Pacer {
public:
    static constexpr size_t kBatchTriangles = 50000;

    explicit Pacer(const Deadline& deadline) : deadline_(deadline) {}

    /// Call after each draw. Throws DeadlineError.
    void drew(size_t triangles);
    size_t triangles() const { return total_; }

private:
    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };

    Deadline deadline_;
    size_t total_ = 0;
    size_t totalAtFence_ = 0;
    std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence_;
};

/// Gathers ranges of the bound 16-bit indices into one multi-draw a batch.
class MultiDraw {
public:
    explicit MultiDraw(Pacer& pacer) : pacer_(pacer) {}

    void add(size_t firstIndex, size_t indices, size_t baseVertex);
    void submit();

private:
    Pacer& pacer_;
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
    std::vector<GLint> baseVertices_;
    size_t triangles_ = 0;
};

/// OpenGL takes a place in a buffer as a pointer.
inline const void* bufferOffset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace verdure::gl
