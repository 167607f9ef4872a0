// What routes share: JSON documents, and answers whose work is done once and kept.
#pragma once

#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// A route to a JSON document that takes no parameters.
Route documentRoute(std::string_view pattern, RouteInfo info,
                    std::function<std::string(const HttpRequest&, const Captures&)> write,
                    Access access = Access::Reader);

/// The value of the field Server-Timing.
std::string serverTiming(const std::map<std::string, double>& stageMilliseconds);

/// From now, and ended early if the client hangs up.
Deadline deadlineOf(const service::Service& service, const HttpRequest& request);

/// All that decides an answer: what kind it is, the scene and its revision, the arguments in any order, the
/// program's version, and its devices.
std::string identityOf(const service::Service& service, std::string_view kind, const Scene& scene,
                       Arguments arguments);

struct CostlyAnswer {
    const Scene& scene;
    std::string identity;
    std::string contentType;
    service::Results::Make make;
};

/// The ETag comes from the identity, so a 304 costs no work; nor does an answer that is kept or under way.
HttpResponse answerOnce(service::Service& service, const HttpRequest& request, const CostlyAnswer& answer);

}  // namespace verdure::http
