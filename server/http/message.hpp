// Requests and answers as plain values, so that routes know nothing of the library that carries them.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "render/request/values.hpp"

namespace verdure::uploads {
class Spool;
}

namespace verdure::http {

enum class Status : uint16_t {
    Ok = 200,
    Created = 201,
    NoContent = 204,
    NotModified = 304,
    BadRequest = 400,
    Unauthorized = 401,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    RequestTimeout = 408,
    Conflict = 409,
    PreconditionFailed = 412,
    ContentTooLarge = 413,
    UriTooLong = 414,
    HeadersTooLarge = 431,
    InternalError = 500,
    Unavailable = 503,
    InsufficientStorage = 507,
};

/// An error with a status that no other has.
class Refusal : public std::runtime_error {
public:
    Refusal(Status status, const std::string& detail) : std::runtime_error(detail), status_(status) {}
    Status status() const { return status_; }

private:
    Status status_;
};

struct HttpRequest {
    std::string method = "GET";
    std::string path;  ///< Decoded.
    Arguments query;
    std::string body;
    std::string contentType;
    std::optional<size_t> declaredBytes;    ///< Of the body. It is empty if that comes in chunks.
    std::shared_ptr<uploads::Spool> spool;  ///< If there is one, it has the body, and `body` is empty.
    std::string ifNoneMatch;
    std::string ifMatch;
    std::string idempotencyKey;
    std::string authorization;
    std::string host;
    bool cameByTls = false;  ///< Only a proxy can say so.
    bool acceptsGzip = false;
    bool acceptsHtml = false;  ///< By name, as a browser does when a person opens a link.
    std::string origin;
    std::string id;  ///< For the log: the client's X-Request-Id, or else one of the server's making.
    std::stop_token abandoned;   ///< Stopped when the client hangs up.
    std::exception_ptr refusal;  ///< Why it was not read whole, if so.

    // The rest is filled in before a route sees the request.
    /// Where clients reach the server, with no last slash: --public-url, or else from the Host header.
    std::string baseUrl;
    /// Every route takes these two parameters, so they are no longer in `query`. Empty if not given.
    std::string key;
    std::string revision;

    bool onlyReads() const { return method == "GET" || method == "HEAD"; }
};

struct HttpResponse {
    Status status = Status::Ok;
    std::string contentType;
    std::string body;
    std::map<std::string, std::string> headers;
    std::shared_ptr<const std::string> sharedBody;  ///< In place of `body`, to send it with no copy.

    const std::string& bytes() const { return sharedBody ? *sharedBody : body; }
};

struct Handlers {
    /// It sees each request before its body is read, and may give it a `spool` or a `refusal`.
    std::function<void(HttpRequest&)> receive;
    std::function<HttpResponse(HttpRequest)> answer;
};

}  // namespace verdure::http
