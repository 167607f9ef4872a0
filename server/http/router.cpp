#include "server/http/router.hpp"

#include <fmt/format.h>

#include "render/core/text.hpp"
#include "server/http/entity_tags.hpp"
#include "server/http/fields.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

/// A restart may bring other scenes, so unless a route knows better a cache must ask again; the tag then
/// saves the transfer.
HttpResponse revalidated(const HttpRequest& request, HttpResponse response) {
    if (response.headers.emplace("Cache-Control", "no-cache").first->second == "no-store") return response;
    if (!response.headers.contains("ETag")) response.headers["ETag"] = entityTag(response.bytes());
    const bool holdsAny = request.onlyReads() && request.ifNoneMatch == "*";
    if (!holdsAny && !clientHolds(request, response.headers["ETag"])) return response;
    return {.status = Status::NotModified,
            .contentType = std::move(response.contentType),
            .headers = std::move(response.headers)};
}

std::string_view withoutLastSlash(std::string_view path) {
    return path.size() > 1 && path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
}

HttpResponse refuseUnrouted(const std::vector<Route>& routes, std::string_view path) {
    std::string allowed;
    for (const Route& route : routes) {
        if (!matchPath(route.pattern, withoutLastSlash(path))) continue;
        for (const std::string& method : namesOf(route.methods)) appendItem(allowed, method);
    }
    if (allowed.empty())
        return problem(Status::NotFound,
                       fmt::format("there is no route '{}'; /openapi.json lists them", excerpt(path)));
    HttpResponse response = problem(Status::MethodNotAllowed, fmt::format("this route takes {}", allowed));
    response.headers["Allow"] = allowed;
    return response;
}

HttpResponse follow(const Route& route, const HttpRequest& request, const Captures& captures) {
    try {
        return revalidated(request, route.answer(request, captures));
    } catch (const std::exception&) {
        return problemOf(std::current_exception(), request.id);
    }
}

}  // namespace

std::optional<Captures> matchPath(std::string_view pattern, std::string_view path) {
    Captures captures;
    for (size_t hole = pattern.find('{'); hole != std::string_view::npos; hole = pattern.find('{')) {
        if (!path.starts_with(pattern.substr(0, hole))) return std::nullopt;
        pattern.remove_prefix(pattern.find('}') + 1);
        path.remove_prefix(hole);
        std::string_view captured = path.substr(0, path.find('/'));
        if (pattern.starts_with('.')) captured = captured.substr(0, captured.rfind('.'));
        if (captured.empty()) return std::nullopt;
        captures.emplace_back(captured);
        path.remove_prefix(captured.size());
    }
    return pattern == path ? std::optional(captures) : std::nullopt;
}

const Route* routeFor(const std::vector<Route>& routes, const HttpRequest& request) {
    const auto matches = [&](const Route& route) {
        return matchPath(route.pattern, withoutLastSlash(request.path)) &&
               isAmong(request.method, namesOf(route.methods));
    };
    const auto found = std::find_if(routes.begin(), routes.end(), matches);
    return found == routes.end() ? nullptr : &*found;
}

Captures capturesOf(const Route& route, const HttpRequest& request) {
    return matchPath(route.pattern, withoutLastSlash(request.path)).value();
}

HttpResponse dispatch(const std::vector<Route>& routes, const HttpRequest& request) {
    const Route* route = routeFor(routes, request);
    return route != nullptr ? follow(*route, request, capturesOf(*route, request))
                            : refuseUnrouted(routes, request.path);
}

}  // namespace verdure::http
