#pragma once

#include "server/http/router.hpp"
#include "server/service/catalogue.hpp"

namespace verdure::http {

/// The routes under /edits.
std::vector<Route> editRoutes(const service::Catalogue& catalogue, size_t maxEdits);

}  // namespace verdure::http
