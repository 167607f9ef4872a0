// Errors as RFC 9457 problem details.
#pragma once

#include <exception>

#include "server/http/message.hpp"

namespace verdure::http {

HttpResponse problem(Status status, const std::string& detail, const std::string& parameter = {});

/// What to answer when a route throws. A fault of the server's own, whose message may hold a path,
/// goes to the log and not to the client.
HttpResponse problemOf(const std::exception_ptr& thrown, const std::string& requestId);

}  // namespace verdure::http
