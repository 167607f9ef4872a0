#include "server/http/router.hpp"

#include <fmt/format.h>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

std::vector<std::string> namesOf(Methods methods) {
    if (methods == Methods::Delete) return {"DELETE"};
    if (methods == Methods::Get) return {"GET", "HEAD"};
    return {"GET", "HEAD", "POST"};
}

HttpResponse refuseMethod(const Route& route) {
    const std::string allowed = fmt::to_string(fmt::join(namesOf(route.methods), ", "));
    HttpResponse response = problem(Status::MethodNotAllowed, fmt::format("this route takes {}", allowed));
    response.headers["Allow"] = allowed;
    return response;
}

/// A restart may bring other scenes, so a cache must ask again; the tag then saves the transfer.
HttpResponse revalidated(const HttpRequest& request, HttpResponse response) {
    const std::string& tag =
        response.headers.emplace("ETag", fmt::format("\"{:016x}\"", hashBytes(response.body))).first->second;
    response.headers["Cache-Control"] = "no-cache";
    const bool reads = isAmong(request.method, namesOf(Methods::Get));
    if (!reads || request.ifNoneMatch.find(tag) == std::string::npos) return response;
    return {.status = Status::NotModified, .headers = std::move(response.headers)};
}

HttpResponse follow(const Route& route, const HttpRequest& request, const Captures& captures) {
    if (!isAmong(request.method, namesOf(route.methods))) return refuseMethod(route);
    try {
        return revalidated(request, route.answer(request, captures));
    } catch (const std::exception&) {
        return problemOf(std::current_exception());
    }
}

}  // namespace

std::optional<Captures> matchPath(std::string_view pattern, std::string_view path) {
    constexpr std::string_view kHole = "{}";
    Captures captures;
    for (size_t hole = pattern.find(kHole); hole != std::string_view::npos; hole = pattern.find(kHole)) {
        if (!path.starts_with(pattern.substr(0, hole))) return std::nullopt;
        const size_t end = std::min(path.find('/', hole), path.size());
        if (end == hole) return std::nullopt;
        captures.emplace_back(path.substr(hole, end - hole));
        pattern.remove_prefix(hole + kHole.size());
        path.remove_prefix(end);
    }
    return pattern == path ? std::optional(captures) : std::nullopt;
}

HttpResponse dispatch(const std::vector<Route>& routes, const HttpRequest& request) {
    std::string_view path = request.path;
    if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
    for (const Route& route : routes) {
        if (const auto captures = matchPath(route.pattern, path)) return follow(route, request, *captures);
    }
    return problem(Status::NotFound,
                   fmt::format("there is no route '{}'; the page at / lists them", excerpt(path)));
}

}  // namespace verdure::http
