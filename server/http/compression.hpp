#pragma once

#include "server/http/message.hpp"
#include "server/service/gate.hpp"

namespace verdure::http {

/// Whether the value of an Accept-Encoding field allows gzip.
bool allowsGzip(std::string_view acceptEncoding);

/// Compresses a large JSON or CSV answer if the client allows it, and sets the headers that caches need.
/// A very large answer waits for one of the `cores`.
void compress(const HttpRequest& request, HttpResponse& response, service::Gate& cores,
              const Deadline& deadline);

}  // namespace verdure::http
