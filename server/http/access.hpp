// Who may ask, from which pages, and by which address.
#pragma once

#include "server/http/route.hpp"

namespace verdure::http {

struct AccessSettings {
    std::string token;  ///< Lets a client read and save edits.
    std::string key;    ///< Lets it only read, and makes the server private.
    bool isPrivate = false;
    std::vector<std::string> origins;  ///< Whose pages may read the answers; "*" for any.
    std::string publicUrl;
};

/// Without last slashes. Throws InputError, naming the flag, for settings that could not work.
AccessSettings checked(AccessSettings settings);

/// Throws Refusal unless the request has the secret that a route of this access needs.
void authorise(const AccessSettings& settings, const HttpRequest& request, Access access);

/// With no last slash. Throws Refusal for a Host header that is no host.
std::string baseUrlOf(const AccessSettings& settings, const HttpRequest& request);

/// The request's path, cut short before anything that may be a secret.
std::string pathForLog(const AccessSettings& settings, const HttpRequest& request);

/// The answer to a browser that asks, with OPTIONS, what another origin's page may send.
HttpResponse preflight();
void addCorsHeaders(const AccessSettings& settings, const HttpRequest& request, HttpResponse& response);

}  // namespace verdure::http
