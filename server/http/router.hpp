#pragma once

#include <optional>
#include <vector>

#include "server/http/message.hpp"

namespace verdure::http {

using Captures = std::vector<std::string>;

/// What each "{}" of a pattern stands for in a path: the rest of its segment. Empty if they differ.
std::optional<Captures> matchPath(std::string_view pattern, std::string_view path);

enum class Methods : uint8_t { Get, GetAndPost, Delete };

struct Route {
    std::string_view pattern;
    Methods methods;
    std::function<HttpResponse(const HttpRequest&, const Captures&)> answer;
};

/// Answers by the first route that matches. What it throws becomes a problem, and what it returns
/// gets the headers that caches need.
HttpResponse dispatch(const std::vector<Route>& routes, const HttpRequest& request);

}  // namespace verdure::http
