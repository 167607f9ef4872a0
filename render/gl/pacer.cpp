#include "render/gl/pacer.hpp"

#include <utility>

namespace verdure::gl {

void Pacer::drew(size_t triangles) {
    total_ += triangles;
    if (total_ - totalAtFence_ < batchTriangles_) return;
    fence_.await(deadline_);
    fence_.set();
    totalAtFence_ = total_;
    deadline_.check();
}

void MultiDraw::add(size_t firstIndex, size_t indices, size_t baseVertex) {
    counts_.push_back(static_cast<GLsizei>(indices));
    offsets_.push_back(bufferOffset(firstIndex * sizeof(uint16_t)));
    baseVertices_.push_back(static_cast<GLint>(baseVertex));
    triangles_ += indices / 3;
    if (triangles_ >= pacer_.batchTriangles()) submit();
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
