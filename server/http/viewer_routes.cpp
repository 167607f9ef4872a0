#include "server/http/viewer_routes.hpp"

#include "render/core/text.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

/// The browser then refuses any script or style that is not one of these files, and any other host.
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'";

std::string mediaTypeOf(std::string_view name) {
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

HttpResponse viewerFile(const std::string& name) {
    std::optional<std::string_view> text = findEmbedded("server/viewer/" + name, viewerFiles());
    if (!text) text = findEmbedded("system/" + name, viewerFiles());
    if (!text) throw Refusal(Status::NotFound, "the viewer has no file '" + excerpt(name) + "'");
    return {.contentType = mediaTypeOf(name),
            .body = std::string(*text),
            // The page's URL may hold a key.
            .headers = {{"Content-Security-Policy", kContentPolicy}, {"Referrer-Policy", "no-referrer"}}};
}

}  // namespace

std::vector<Route> viewerRoutes() {
    const auto page = [](const HttpRequest&, const Captures&) { return viewerFile("index.html"); };
    const auto file = [](const HttpRequest&, const Captures& path) { return viewerFile(path[0]); };
    const auto inFolder = [](const HttpRequest&, const Captures& path) {
        return viewerFile(path[0] + "/" + path[1]);
    };
    // A browser asks for scripts and styles with no key. They are the same on every server.
    return {{"/", Methods::Get, page, {"viewer", "The viewer", {"text/html"}}},
            {"/viewer/{file}", Methods::Get, file, {}, Access::Anyone},
            {"/viewer/{folder}/{file}", Methods::Get, inFolder, {}, Access::Anyone}};
}

void askPersonForKey(const HttpRequest& request, HttpResponse& response) {
    if (response.status != Status::Unauthorized || request.path != "/" || !request.acceptsHtml) return;
    HttpResponse page = viewerFile("index.html");
    response.contentType = std::move(page.contentType);
    response.body = std::move(page.body);
    response.headers.merge(page.headers);
}

}  // namespace verdure::http
