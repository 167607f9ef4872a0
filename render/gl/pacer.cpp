#include "render/gl/pacer.hpp"

#include <utility>

namespace verdure::gl {

void Pacer::drew(size_t triangles) {
    total_ += triangles;
    if (total_ - totalAtFence_ < kBatchTriangles) return;
    constexpr GLuint64 kPatienceNanoseconds = 100'000'000;
    while (fence_ && glClientWaitSync(fence_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, kPatienceNanoseconds) ==
                         GL_TIMEOUT_EXPIRED) {
        deadline_.check();
    }
    fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    totalAtFence_ = total_;
    deadline_.check();
}

void MultiDraw::add(size_t firstIndex, size_t indices, size_t baseVertex) {
    counts_.push_back(static_cast<GLsizei>(indices));
    offsets_.push_back(bufferOffset(firstIndex * sizeof(uint16_t)));
    baseVertices_.push_back(static_cast<GLint>(baseVertex));
    triangles_ += indices / 3;
    if (triangles_ >= Pacer::kBatchTriangles) submit();
}

void MultiDraw::submit() {
    if (counts_.empty()) return;
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_SHORT, offsets_.data(),
                                  static_cast<GLsizei>(counts_.size()), baseVertices_.data());
    counts_.clear();
    offsets_.clear();
    baseVertices_.clear();
    pacer_.drew(std::exchange(triangles_, 0));
}

}  // namespace verdure::gl
