#pragma once

#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// Pictures, picks, portraits and map tiles: all that takes a render.
std::vector<Route> pictureRoutes(service::Service& service);

}  // namespace verdure::http
