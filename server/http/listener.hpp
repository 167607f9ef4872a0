#pragma once

#include <memory>

#include "server/http/connection_counters.hpp"
#include "server/http/message.hpp"
#include "server/service/limits.hpp"

namespace verdure::http {

struct ListenerSettings {
    std::string host;
    int port = 0;  ///< 0 for any that is free.
    service::ServerLimits limits;
};

/// Serves HTTP for as long as it lives, and finishes the answers in hand before it goes.
class Listener {
public:
    /// `handler` is called on many threads at once. Throws if the address cannot be had.
    Listener(const ListenerSettings& settings, ConnectionCounters& counters, Handlers handlers);
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    int port() const;

private:
    class Server;
    std::unique_ptr<Server> server_;
};

}  // namespace verdure::http
