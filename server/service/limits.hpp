#pragma once

#include "render/request/request.hpp"

namespace verdure::service {

/// What clients may cost a server.
struct ServerLimits {
    RequestLimits request;
    size_t bodyBytes = 1 << 20;
    size_t queuedJobs = 64;      ///< Renders that may wait, and as many plant queries.
    double renderSeconds = 120;  ///< The wait included.
};

}  // namespace verdure::service
