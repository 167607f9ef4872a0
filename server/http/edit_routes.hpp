#pragma once

#include "server/http/router.hpp"
#include "server/service/catalogue.hpp"

namespace verdure::http {

/// The routes under /edits. With an empty token, nobody may write.
std::vector<Route> editRoutes(const service::Catalogue& catalogue, const std::string& token, size_t maxEdits);

}  // namespace verdure::http
