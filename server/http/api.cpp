#include "server/http/api.hpp"

#include <fmt/core.h>
#include <sys/random.h>

#include <algorithm>

#include "render/core/stopwatch.hpp"
#include "render/request/parse.hpp"
#include "server/http/answers.hpp"
#include "server/http/compression.hpp"
#include "server/http/edit_routes.hpp"
#include "server/http/fields.hpp"
#include "server/http/map_routes.hpp"
#include "server/http/openapi.hpp"
#include "server/http/picture_routes.hpp"
#include "server/http/problem.hpp"
#include "server/http/router.hpp"
#include "server/http/scene_routes.hpp"
#include "server/http/status_routes.hpp"
#include "server/http/upload_routes.hpp"
#include "server/http/viewer_routes.hpp"
#include "server/service/log.hpp"

namespace verdure::http {
namespace {

constexpr int kClientGone = 499;  // As nginx logs it.

/// The client's or its proxy's, if that is safe to repeat.
std::string requestId(const std::string& sent) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
    };
    if (!sent.empty() && sent.size() <= 64 && std::ranges::all_of(sent, isPlain)) return sent;
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) < 0) return "none";
    return fmt::format("{:016x}", bits);
}

/// By its brackets, so that a body is refused before any parser has built on it.
void checkJsonLevels(std::string_view body, int maxLevels) {
    int level = 0;
    bool inText = false;
    for (size_t index = 0; index < body.size() && level <= maxLevels; ++index) {
        const char letter = body[index];
        if (letter == '\\') ++index;
        if (letter == '"') inText = !inText;
        if (!inText && (letter == '[' || letter == '{')) ++level;
        if (!inText && (letter == ']' || letter == '}')) --level;
    }
    if (level > maxLevels)
        Argument{"body"}.fail(fmt::format("JSON is nested more than {} levels deep", maxLevels));
}

bool isProbe(const Route* route) {
    return route != nullptr && (route->pattern == "/healthz" || route->pattern == "/readyz");
}

}  // namespace

Api::Api(service::Service& service, AccessSettings access, const ConnectionCounters& connections,
         const std::shared_future<void>& opened)
    : service_(service),
      access_(checked(std::move(access))),
      opened_(opened),
      requests_(service.limits.connections * 3 / 4, /*maxWaiting=*/0) {
    const auto add = [this](std::vector<Route> routes) {
        std::ranges::move(routes, std::back_inserter(routes_));
    };
    add(pictureRoutes(service));
    const bool hasToken = !access_.token.empty();
    add(sceneRoutes(service, hasToken));
    add(uploadRoutes(service));
    add(editRoutes(service.catalogue, service.limits.request.edits));
    add(mapRoutes(service));
    add(viewerRoutes());
    add(statusRoutes(service, connections, opened));
    add({documentRoute("/openapi.json", {"openApi", "This document"},
                       [this](const HttpRequest& request, const Captures&) {
                           return openApiDocument(routes_, request.baseUrl, access_.isPrivate);
                       })});
}

void Api::receive(HttpRequest& request) const try {
    const Route* route = routeFor(routes_, request);
    if (route == nullptr || !route->receive) return;
    authorise(access_, request, route->access);
    request.spool = route->receive(request, capturesOf(*route, request));
} catch (const std::exception&) {
    request.refusal = std::current_exception();
}

HttpResponse Api::answer(HttpRequest request) {
    const Stopwatch stopwatch;
    request.id = requestId(request.id);
    const Route* route = routeFor(routes_, request);
    HttpResponse response;
    try {
        response = admitAndDispatch(request, route);
    } catch (const std::exception&) {
        response = problemOf(std::current_exception(), request.id);
    }
    askPersonForKey(request, response);
    addCorsHeaders(access_, request, response);
    if (access_.isPrivate) appendItem(response.headers["Cache-Control"], "private");
    appendItem(response.headers["Server-Timing"], fmt::format("total;dur={:.1f}", stopwatch.milliseconds()));
    response.headers["X-Request-Id"] = request.id;
    response.headers["X-Content-Type-Options"] = "nosniff";
    record(request, route, response, stopwatch.milliseconds());
    return response;
}

HttpResponse Api::admitAndDispatch(HttpRequest& request, const Route* route) {
    if (request.refusal) std::rethrow_exception(request.refusal);
    if (request.method == "OPTIONS" && !access_.origins.empty()) return preflight();
    request.key = takeArgument(request.query, "key").value_or(Argument{}).text;
    authorise(access_, request, route == nullptr ? Access::Reader : route->access);
    request.revision = takeArgument(request.query, "revision").value_or(Argument{}).text;
    if (isProbe(route) || request.path == "/metrics") return dispatch(routes_, request);

    request.baseUrl = baseUrlOf(access_, request);
    checkJsonLevels(request.body, service_.limits.jsonLevels);
    const Deadline deadline = deadlineOf(service_, request);
    const auto admitted = requests_.enter(deadline);
    if (opened_.wait_until(deadline.at) != std::future_status::ready) giveUp(deadline);
    opened_.get();
    HttpResponse response = dispatch(routes_, request);
    compress(request, response, service_.cores, deadline);
    return response;
}

/// Never the query or the headers, which may hold secrets.
void Api::record(const HttpRequest& request, const Route* route, const HttpResponse& response,
                 double milliseconds) {
    const int status = request.abandoned.stop_requested() ? kClientGone : static_cast<int>(response.status);
    const bool isNamed = route != nullptr && !route->info.name.empty();
    service_.metrics.countAnswer(isNamed ? route->info.name : "other", status, milliseconds / 1000);
    if (isProbe(route) && response.status == Status::Ok) return;
    service::logInfo("request", {{"id", request.id},
                                 {"method", request.method},
                                 {"path", pathForLog(access_, request)},
                                 {"status", status},
                                 {"bytes", static_cast<int64_t>(response.bytes().size())},
                                 {"ms", std::lround(milliseconds)}});
}

}  // namespace verdure::http
