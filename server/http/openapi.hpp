#pragma once

#include "server/http/route.hpp"

namespace verdure::http {

/// The routes as OpenAPI 3.0.3. `isPrivate` is whether reading needs the token or the key.
std::string openApiDocument(const std::vector<Route>& routes, const std::string& baseUrl, bool isPrivate);

}  // namespace verdure::http
