#pragma once

#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// The routes that take files: a picture of them, or a scene that is stored. See docs/uploads.md.
std::vector<Route> uploadRoutes(service::Service& service);

}  // namespace verdure::http
