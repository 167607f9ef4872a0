#pragma once

#include "server/http/route.hpp"
#include "server/service/catalogue.hpp"

namespace verdure::http {

/// tiles.json and wmts.xml.
std::vector<Route> mapRoutes(const service::Catalogue& catalogue);

}  // namespace verdure::http
