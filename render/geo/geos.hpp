// Ownership for the C interface of GEOS.
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <span>

#include "render/core/math.hpp"

namespace verdure::geos {

/// This thread's. What one context makes, any other may read or destroy.
GEOSContextHandle_t context();

struct Destroy {
    void operator()(GEOSGeometry* geometry) const;
    void operator()(const GEOSPreparedGeometry* prepared) const;
    void operator()(GEOSSTRtree* tree) const;
};

template <typename Object>
using Owned = std::unique_ptr<Object, Destroy>;
using Geometry = Owned<GEOSGeometry>;

/// Takes over what a function of GEOS returned. Given sound input, those fail only for want of memory.
template <typename Object>
Owned<Object> owned(Object* made) {
    if (made == nullptr) throw std::bad_alloc();
    return Owned<Object>(made);
}

Geometry point(dvec2 at);
/// It takes two points or more.
Geometry line(std::span<const dvec2> points);
/// It takes three corners or more, and closes them.
Geometry polygon(std::span<const dvec2> corners);

}  // namespace verdure::geos
