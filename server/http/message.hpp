// Requests and answers as plain values, so that routes know nothing of the library that carries them.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "render/request/values.hpp"

namespace verdure::http {

enum class Status : uint16_t {
    Ok = 200,
    Created = 201,
    NotModified = 304,
    BadRequest = 400,
    Unauthorized = 401,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    Conflict = 409,
    PreconditionFailed = 412,
    ContentTooLarge = 413,
    UriTooLong = 414,
    InternalError = 500,
    Unavailable = 503,
};

struct HttpRequest {
    std::string method = "GET";
    std::string path;  ///< Decoded.
    Arguments query;
    std::string body;
    std::string ifNoneMatch;
    std::string ifMatch;
    std::string authorization;
};

struct HttpResponse {
    Status status = Status::Ok;
    std::string contentType;
    std::string body;
    std::map<std::string, std::string> headers;
};

using Handler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace verdure::http
