#include "server/http/answers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/http/documents.hpp"
#include "server/http/entity_tags.hpp"

namespace verdure::http {
namespace {

using Source = service::Results::Source;

/// RFC 9211.
const char* cacheStatus(Source source) {
    if (source == Source::Cached) return "verdure; hit";
    return source == Source::Shared ? "verdure; fwd=miss; collapsed" : "verdure; fwd=miss";
}

}  // namespace

Route documentRoute(std::string_view pattern, RouteInfo info,
                    std::function<std::string(const HttpRequest&, const Captures&)> write, Access access) {
    auto answer = [write = std::move(write)](const HttpRequest& request, const Captures& path) {
        checkedArguments(request.query, {});
        return HttpResponse{.contentType = "application/json", .body = write(request, path)};
    };
    return {pattern, Methods::Get, std::move(answer), std::move(info), access};
}

std::string serverTiming(const std::map<std::string, double>& stageMilliseconds) {
    std::string header;
    for (const auto& [stage, milliseconds] : stageMilliseconds)
        header += fmt::format("{}{};dur={:.1f}", header.empty() ? "" : ", ", stage, milliseconds);
    return header;
}

Deadline deadlineOf(const service::Service& service, const HttpRequest& request) {
    return {Deadline::after(service.limits.renderSeconds).at, request.abandoned};
}

std::string identityOf(const service::Service& service, std::string_view kind, const Scene& scene,
                       Arguments arguments) {
    std::string identity;
    // With its length, so that no text can pass for two.
    const auto add = [&](std::string_view text) { identity += fmt::format("{}:{}", text.size(), text); };
    add(service.renders.renderers());
    add(kind);
    add(scene.id);
    add(revisionText(scene));
    std::erase_if(arguments, [](const Argument& argument) { return argument.name.starts_with('_'); });
    std::ranges::stable_sort(arguments, {}, &Argument::name);
    for (const Argument& argument : arguments) {
        add(argument.name);
        add(argument.text);
    }
    return identity;
}

HttpResponse answerOnce(service::Service& service, const HttpRequest& request, const CostlyAnswer& answer) {
    HttpResponse response{.contentType = answer.contentType,
                          .headers = {{"ETag", entityTag(answer.identity)}}};
    if (request.onlyReads() && request.revision == revisionText(answer.scene))
        response.headers["Cache-Control"] = "max-age=31536000, immutable";
    if (clientHolds(request, response.headers["ETag"])) return response;  // The router makes it a 304.

    const auto [result, source] =
        service.results.get(answer.identity, deadlineOf(service, request), answer.make);
    response.sharedBody = {result, &result->body};
    response.headers["Cache-Status"] = cacheStatus(source);
    if (source != Source::Cached) response.headers["Server-Timing"] = serverTiming(result->stageMilliseconds);
    return response;
}

}  // namespace verdure::http
