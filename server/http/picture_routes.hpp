#pragma once

#include "render/output/order.hpp"
#include "server/http/route.hpp"
#include "server/service/service.hpp"

namespace verdure::http {

/// Pictures, picks, portraits and map tiles: all that takes a render.
std::vector<Route> pictureRoutes(service::Service& service);

/// From the end of a path. Throws NotFoundError.
FrameFormat formatOf(const std::string& extension);
/// Adds the hole {format}, and the media type of each of its values.
RouteInfo inFormats(RouteInfo info, const std::vector<std::string>& extensions = {"png", "jpg", "webp", "tif",
                                                                                  "apng", "json", "zip"});
/// The work of one picture. It refers to all three arguments.
service::Results::Make drawingOf(service::Service& service, const Subject& subject, const Wish& wish);

}  // namespace verdure::http
