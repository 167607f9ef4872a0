#pragma once

#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// What scenes and species hold, told with no render.
std::vector<Route> sceneRoutes(service::Service& service, bool hasToken);

}  // namespace verdure::http
