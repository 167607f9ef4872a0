#pragma once

#include "render/core/embedded.hpp"
#include "server/http/route.hpp"

namespace verdure {

/// The files of server/viewer/ and Leaflet's, compiled into the binary.
std::span<const EmbeddedFile> viewerFiles();

namespace http {

/// The page at /, and its files under /viewer/.
std::vector<Route> viewerRoutes();

}  // namespace http
}  // namespace verdure
