// Errors as RFC 9457 problem details.
#pragma once

#include <exception>
#include <stdexcept>

#include "server/http/message.hpp"

namespace verdure::http {

/// A route's refusal, with a status that no other error has.
class Refusal : public std::runtime_error {
public:
    Refusal(Status status, const std::string& detail) : std::runtime_error(detail), status_(status) {}
    Status status() const { return status_; }

private:
    Status status_;
};

HttpResponse problem(Status status, const std::string& detail, const std::string& parameter = {});

/// What to answer when a route throws. A fault of the server's own, whose message may hold a path,
/// goes to the log and not to the client.
HttpResponse problemOf(const std::exception_ptr& thrown);

}  // namespace verdure::http
