#include "server/http/access.hpp"

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "server/http/fields.hpp"

namespace verdure::http {
namespace {

/// Its time depends only on the length of what was sent.
bool matchesSecret(std::string_view sent, std::string_view secret) {
    if (secret.empty()) return false;
    size_t difference = sent.size() ^ secret.size();
    for (size_t index = 0; index < sent.size(); ++index)
        difference |= static_cast<unsigned char>(sent[index] ^ secret[index % secret.size()]);
    return difference == 0;
}

std::string_view bearerOf(std::string_view authorization) {
    constexpr std::string_view kScheme = "bearer ";
    return lowerCase(authorization.substr(0, kScheme.size())) == kScheme
               ? authorization.substr(kScheme.size())
               : std::string_view();
}

bool isHost(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view(".-_:[]%").find(letter) != std::string_view::npos;
    });
}

std::string checkedUrl(const Argument& url, bool mayHavePath, std::string_view wanted) {
    const std::string text = url.text.substr(0, url.text.find_last_not_of('/') + 1);
    if (!text.starts_with("http://") && !text.starts_with("https://")) url.failExpecting(wanted);
    const std::string rest = text.substr(text.find("//") + 2);
    if (!isHost(mayHavePath ? rest.substr(0, rest.find('/')) : rest) ||
        rest.find_first_of("?# \t\r\n") != std::string::npos)
        url.failExpecting(wanted);
    return mayHavePath ? text : lowerCase(text);
}

}  // namespace

AccessSettings checked(AccessSettings settings) {
    settings.isPrivate |= !settings.key.empty();
    if (settings.isPrivate && settings.token.empty() && settings.key.empty())
        throw InputError("--private would shut everyone out; set VERDURE_TOKEN, VERDURE_KEY or both");
    if (!settings.key.empty() && settings.key == settings.token)
        throw InputError("--key travels in URLs, so it must differ from the token");
    if (!settings.publicUrl.empty()) {
        settings.publicUrl = checkedUrl({"--public-url", settings.publicUrl}, /*mayHavePath=*/true,
                                        "a URL such as https://maps.example.org/forest");
    }
    for (std::string& origin : settings.origins) {
        if (origin == "*") continue;
        origin = checkedUrl({"--cors", origin}, /*mayHavePath=*/false,
                            "*, or origins such as https://maps.example.org");
    }
    return settings;
}

void authorise(const AccessSettings& settings, const HttpRequest& request, Access access) {
    const bool writes = access == Access::Writer && !request.onlyReads();
    if (!writes && (access == Access::Anyone || !settings.isPrivate)) return;
    if (matchesSecret(bearerOf(request.authorization), settings.token)) return;
    if (!writes && matchesSecret(request.key, settings.key)) return;
    if (writes && settings.token.empty()) {
        throw Refusal(Status::Forbidden,
                      "this server saves no edits and takes no files; start it with VERDURE_TOKEN set, or "
                      "send edits with a render");
    }
    throw Refusal(Status::Unauthorized,
                  std::string("send the server's token as 'Authorization: Bearer TOKEN'") +
                      (writes || settings.key.empty() ? "" : ", or its key as key=KEY"));
}

std::string baseUrlOf(const AccessSettings& settings, const HttpRequest& request) {
    if (!settings.publicUrl.empty()) return settings.publicUrl;
    if (request.host.empty()) return "http://localhost";  // HTTP/1.0 needs no Host.
    if (!isHost(request.host)) throw Refusal(Status::BadRequest, "the Host header is not a host's name");
    return (request.cameByTls ? "https://" : "http://") + request.host;
}

std::string pathForLog(const AccessSettings& settings, const HttpRequest& request) {
    constexpr size_t kMostBytes = 256;
    // What follows an equals sign was meant for the query, as in the mistyped /tiles.json&key=KEY. What
    // follows a percent sign was encoded twice.
    size_t end = std::min(request.path.find_first_of("=%"), kMostBytes - 1) + 1;
    for (const std::string* secret : {&settings.token, &settings.key}) {
        if (!secret->empty()) end = std::min(end, request.path.find(*secret));
    }
    return request.path.substr(0, end);
}

HttpResponse preflight() {
    return {
        .status = Status::NoContent,
        .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, DELETE"},
                    {"Access-Control-Allow-Headers",
                     "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, X-Request-Id"},
                    {"Access-Control-Max-Age", "7200"}}};
}

void addCorsHeaders(const AccessSettings& settings, const HttpRequest& request, HttpResponse& response) {
    if (settings.origins.empty()) return;
    const bool anyOrigin = isAmong("*", settings.origins);
    if (!anyOrigin) appendItem(response.headers["Vary"], "Origin");
    if (!anyOrigin && !isAmong(request.origin, settings.origins)) return;
    response.headers["Access-Control-Allow-Origin"] = anyOrigin ? "*" : request.origin;
    response.headers["Access-Control-Expose-Headers"] =
        "Cache-Status, ETag, Retry-After, Server-Timing, Verdure-Report, X-Request-Id";
}

}  // namespace verdure::http
