#pragma once

#include <future>

#include "server/http/access.hpp"
#include "server/http/connection_counters.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// The routes of docs/api.md, and what every request passes on its way to one and back. Safe across threads.
class Api {
public:
    /// Requests wait for `opened`, which is fulfilled once the service can draw.
    Api(service::Service& service, AccessSettings access, const ConnectionCounters& connections,
        const std::shared_future<void>& opened);

    /// See Handlers.
    void receive(HttpRequest& request) const;
    HttpResponse answer(HttpRequest request);

private:
    HttpResponse admitAndDispatch(HttpRequest& request, const Route* route);
    void record(const HttpRequest& request, const Route* route, const HttpResponse& response,
                double milliseconds);

    service::Service& service_;
    AccessSettings access_;
    std::shared_future<void> opened_;
    service::Gate requests_;  ///< Leaves connections over for health checks and refusals.
    std::vector<Route> routes_;
};

}  // namespace verdure::http
