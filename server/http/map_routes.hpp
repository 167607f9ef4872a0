#pragma once

#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// tiles.json and wmts.xml.
std::vector<Route> mapRoutes(service::Service& service);

}  // namespace verdure::http
