#pragma once

#include <future>

#include "server/http/connection_counters.hpp"
#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// Health, readiness and metrics. `opened` is fulfilled once the service can draw.
std::vector<Route> statusRoutes(const service::Service& service, const ConnectionCounters& connections,
                                const std::shared_future<void>& opened);

}  // namespace verdure::http
