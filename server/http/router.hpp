#pragma once

#include <optional>

#include "server/http/route.hpp"

namespace verdure::http {

/// A hole takes the rest of its segment or, if a dot follows it, all before the segment's last dot.
/// Empty if the path does not fit the pattern.
std::optional<Captures> matchPath(std::string_view pattern, std::string_view path);

/// The first that matches; null if none does.
const Route* routeFor(const std::vector<Route>& routes, std::string_view path);

/// Answers by the first route that matches. What it throws becomes a problem, and what it returns
/// gets the headers that caches need, unless it has them.
HttpResponse dispatch(const std::vector<Route>& routes, const HttpRequest& request);

/// An ETag, with its quotes, from an answer's bytes or from all that decides them.
std::string entityTag(std::string_view identity);
/// Whether a request names this tag, and so may be answered with 304.
bool clientHolds(const HttpRequest& request, const std::string& tag);

}  // namespace verdure::http
