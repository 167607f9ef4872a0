#pragma once

#include "render/core/embedded.hpp"
#include "server/http/route.hpp"

namespace verdure {

/// The files of server/viewer/ and Leaflet's, compiled into the binary.
std::span<const EmbeddedFile> viewerFiles();

namespace http {

/// The page at /, and its files under /viewer/.
std::vector<Route> viewerRoutes();

/// If a private server has refused a browser its page, puts that page into the refusal. It holds no secret,
/// and asks for the key in words that are meant for a person.
void askPersonForKey(const HttpRequest& request, HttpResponse& response);

}  // namespace http
}  // namespace verdure
