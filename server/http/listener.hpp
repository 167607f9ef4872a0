#pragma once

#include <memory>

#include "server/http/message.hpp"

namespace verdure::http {

struct ListenerSettings {
    std::string host;
    int port = 0;  ///< 0 for any that is free.
    size_t threads = 0;
    size_t maxBodyBytes = 0;
};

/// Serves HTTP for as long as it lives, and finishes the answers in hand before it goes.
class Listener {
public:
    /// `handler` is called on many threads at once. Throws if the address cannot be had.
    Listener(const ListenerSettings& settings, Handler handler);
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    int port() const;

private:
    class Server;
    std::unique_ptr<Server> server_;
};

/// What an operator should know of the HTTP library in this build; empty if it is sound.
std::string httpLibraryWarning();

}  // namespace verdure::http
