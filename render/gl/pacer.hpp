#pragma once

#include <vector>

#include "render/gl/fence.hpp"
#include "render/gl/submission.hpp"

namespace verdure::gl {

/// Keeps the driver at most two batches behind. A draw cannot be stopped, and llvmpipe holds all its
/// triangles in memory, so this bounds both the time past a deadline and the memory.
class Pacer {
public:
    Pacer(const Deadline& deadline, Submission submission)
        : deadline_(deadline), batchTriangles_(submission == Submission::Stepwise ? 50'000 : 50'000'000) {}

    size_t batchTriangles() const { return batchTriangles_; }
    /// Call after each draw. Throws DeadlineError.
    void drew(size_t triangles);
    size_t triangles() const { return total_; }

private:
    Deadline deadline_;
    size_t batchTriangles_;
    size_t total_ = 0;
    size_t totalAtFence_ = 0;
    Fence fence_;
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
