#pragma once

#include <optional>

#include "server/http/route.hpp"

namespace verdure::http {

/// A hole takes the rest of its segment or, if a dot follows it, all before the segment's last dot.
/// Empty if the path does not fit the pattern.
std::optional<Captures> matchPath(std::string_view pattern, std::string_view path);

/// The first that matches the path and the method; null if none does.
const Route* routeFor(const std::vector<Route>& routes, const HttpRequest& request);
Captures capturesOf(const Route& route, const HttpRequest& request);

/// Answers by the first route that matches. What it throws becomes a problem, and what it returns
/// gets the headers that caches need, unless it has them.
HttpResponse dispatch(const std::vector<Route>& routes, const HttpRequest& request);

}  // namespace verdure::http
