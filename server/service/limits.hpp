#pragma once

#include "render/core/json_reader.hpp"
#include "render/request/request.hpp"

namespace verdure::service {

/// What clients may cost a server.
struct ServerLimits {
    RequestLimits request;
    size_t bodyBytes = 1 << 20;
    size_t uploadBytes = 256 << 20;
    double uploadMegapixels = 256;  ///< In each raster.
    size_t storeBytes = size_t{10} << 30;
    int jsonLevels = kMaxJsonDepth;
    size_t queuedJobs = 64;      ///< Renders that may wait, and as many plant queries.
    double renderSeconds = 120;  ///< The wait included.
    double stuckSeconds = 30;    ///< Past its deadline, after which a render counts as stuck.
    /// How long a render waits for the GPU worker that holds its place. Uploading the place to another worker
    /// holds them all up, so with 0.05 an H100 gave a fifth fewer frames.
    double placeWaitSeconds = 0.25;
    size_t connections = 512;
    double clientSeconds = 30;  ///< To send a request, or to stay silent.
    size_t cacheBytes = 64 << 20;
    size_t drawingBytes = SIZE_MAX;  ///< What the memory budget leaves for pictures and caches.
};

}  // namespace verdure::service
