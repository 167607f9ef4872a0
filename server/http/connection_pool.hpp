#pragma once

#include <functional>
#include <future>
#include <list>
#include <thread>

#include "server/http/connection.hpp"
#include "server/http/connection_counters.hpp"

namespace verdure::http {

/// Gives each connection a thread, and watches them all from one more: it sees clients hang up, and when
/// room or memory runs short it closes those that keep the server waiting.
class ConnectionPool {
public:
    struct Limits {
        size_t connections;
        Connection::Clock::duration patience;
        size_t slowClientBytes = 128 << 20;  ///< Messages that take over a second may hold this much.
    };
    using Talk = std::function<void(Connection&)>;

    /// Owns `listening`, a socket that is bound.
    ConnectionPool(int listening, const Limits& limits, ConnectionCounters& counters, Talk talk);
    /// Takes no more connections, and waits for the requests in hand.
    ~ConnectionPool();
    ConnectionPool(const ConnectionPool&) = delete;
    ConnectionPool& operator=(const ConnectionPool&) = delete;

private:
    struct Client {
        Client(int socket, int closing, Connection::Clock::duration patience)
            : connection(socket, closing, patience) {}
        Connection connection;
        std::future<void> talking;  ///< Last, so that it is waited for before the socket closes.
    };

    void run(const std::stop_token& stop);
    void drain();
    bool watch(bool accepting);
    bool makeRoom();
    bool evictSlowest();
    bool acceptOne();
    void limitMemory();
    /// Those that have kept the server waiting for longer than `grace`, the longest silent first.
    std::vector<Connection*> laggards(Connection::Clock::duration grace);
    void evict(Connection& connection);

    int listening_;
    int closing_;
    Limits limits_;
    ConnectionCounters& counters_;
    Talk talk_;
    std::list<Client> clients_;  ///< Only `watcher_` adds and removes.
    std::jthread watcher_;
};

}  // namespace verdure::http
