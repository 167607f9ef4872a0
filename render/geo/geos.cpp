#include "render/geo/geos.hpp"

#include <utility>
#include <vector>

namespace verdure::geos {
namespace {

/// It is apart from its owner so that it still works for a static scene, which outlives its thread's objects.
thread_local GEOSContextHandle_t threadContext = nullptr;

struct ContextOwner {
    ~ContextOwner() { GEOS_finish_r(std::exchange(threadContext, nullptr)); }
};

GEOSCoordSequence* sequenceOf(std::span<const dvec2> points) {
    static_assert(sizeof(dvec2) == 2 * sizeof(double));
    GEOSCoordSequence* sequence = GEOSCoordSeq_copyFromBuffer_r(
        context(), &points.front().x, static_cast<unsigned>(points.size()), /*hasZ=*/0, /*hasM=*/0);
    if (sequence == nullptr) throw std::bad_alloc();
    return sequence;
}

}  // namespace

GEOSContextHandle_t context() {
    if (threadContext == nullptr) {
        thread_local const ContextOwner owner;
        threadContext = GEOS_init_r();
    }
    return threadContext;
}

void Destroy::operator()(GEOSGeometry* geometry) const {
    GEOSGeom_destroy_r(context(), geometry);
}

void Destroy::operator()(const GEOSPreparedGeometry* prepared) const {
    GEOSPreparedGeom_destroy_r(context(), prepared);
}

void Destroy::operator()(GEOSSTRtree* tree) const {
    GEOSSTRtree_destroy_r(context(), tree);
}

Geometry point(dvec2 at) {
    return owned(GEOSGeom_createPointFromXY_r(context(), at.x, at.y));
}

Geometry line(std::span<const dvec2> points) {
    return owned(GEOSGeom_createLineString_r(context(), sequenceOf(points)));
}

Geometry polygon(std::span<const dvec2> corners) {
    std::vector<dvec2> closed(corners.begin(), corners.end());
    closed.push_back(corners.front());
    Geometry ring = owned(GEOSGeom_createLinearRing_r(context(), sequenceOf(closed)));
    return owned(GEOSGeom_createPolygon_r(context(), ring.release(), nullptr, 0));
}

}  // namespace verdure::geos
