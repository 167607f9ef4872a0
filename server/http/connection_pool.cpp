#include "server/http/connection_pool.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <map>

namespace verdure::http {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 25ms;
/// Time for a new connection's request to arrive, before it may lose its place to a newer one.
constexpr auto kGrace = 250ms;
/// Closing a connection that holds less frees next to nothing.
constexpr size_t kHeavyBytes = 64 << 10;

}  // namespace

ConnectionPool::ConnectionPool(int listening, const Limits& limits, ConnectionCounters& counters, Talk talk)
    : listening_(listening),
      closing_(eventfd(0, EFD_CLOEXEC)),
      limits_(limits),
      counters_(counters),
      talk_(std::move(talk)) {
    fcntl(listening_, F_SETFL, O_NONBLOCK);
    listen(listening_, SOMAXCONN);
    watcher_ = std::jthread(std::bind_front(&ConnectionPool::run, this));
}

ConnectionPool::~ConnectionPool() {
    watcher_.request_stop();
    watcher_.join();
    close(closing_);
}

void ConnectionPool::run(const std::stop_token& stop) {
    bool accepting = true;
    while (!stop.stop_requested()) {
        // With no room, a newcomer waits out a tick in the kernel's backlog.
        accepting = !watch(accepting) || (makeRoom() && acceptOne());
        limitMemory();
    }
    drain();
}

void ConnectionPool::drain() {
    while (clients_.size() < limits_.connections && acceptOne()) {
    }
    close(listening_);
    eventfd_write(closing_, 1);
    while (!clients_.empty()) {
        watch(/*accepting=*/false);
        for (Connection* connection : laggards(limits_.patience)) evict(*connection);
    }
}

/// Returns after a tick at most; true if a connection waits to be accepted.
bool ConnectionPool::watch(bool accepting) {
    std::vector<Connection*> working;
    std::vector<pollfd> watched;
    for (Client& client : clients_) {
        if (!client.connection.isWorking() || client.connection.isAbandoned()) continue;
        working.push_back(&client.connection);
        watched.push_back({client.connection.socket(), POLLRDHUP, 0});
    }
    watched.push_back({accepting ? listening_ : -1, POLLIN, 0});
    poll(watched.data(), watched.size(), kTick.count());
    for (size_t index = 0; index < working.size(); ++index) {
        if (watched[index].revents != 0) working[index]->abandon();
    }
    clients_.remove_if(
        [](const Client& client) { return client.talking.wait_for(0s) == std::future_status::ready; });
    counters_.open = clients_.size();
    return watched.back().revents != 0;
}

bool ConnectionPool::makeRoom() {
    const auto stays = [](const Client& client) { return !client.connection.isCut(); };
    const size_t staying = std::ranges::count_if(clients_, stays);
    return staying < limits_.connections || evictSlowest();
}

bool ConnectionPool::evictSlowest() {
    const std::vector<Connection*> slow = laggards(kGrace);
    if (!slow.empty()) evict(*slow.front());
    return !slow.empty();
}

bool ConnectionPool::acceptOne() {
    const int socket = accept4(listening_, nullptr, nullptr, SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno == EMFILE) evictSlowest();
        return false;
    }
    Client& client = clients_.emplace_back(socket, closing_, limits_.patience);
    counters_.open = clients_.size();
    try {
        client.talking = std::async(std::launch::async, std::cref(talk_), std::ref(client.connection));
        return true;
    } catch (const std::system_error&) {
        // The system allows fewer threads than the setting does. Half as many leave the renderer some.
        clients_.pop_back();
        const std::vector<Connection*> slow = laggards(kGrace);
        for (size_t index = 0; index < (slow.size() + 1) / 2; ++index) evict(*slow[index]);
        return false;
    }
}

void ConnectionPool::limitMemory() {
    std::vector<Connection*> slow = laggards(1s);
    std::erase_if(slow, [](const Connection* connection) { return connection->heldBytes() < kHeavyBytes; });
    // The liveliest stays whatever it holds, or the largest answers could never be sent.
    size_t bytes = 0;
    for (auto each = slow.rbegin(); each != slow.rend(); ++each) {
        bytes += (*each)->heldBytes();
        if (bytes > limits_.slowClientBytes && each != slow.rbegin()) evict(**each);
    }
}

std::vector<Connection*> ConnectionPool::laggards(Connection::Clock::duration grace) {
    const Connection::Clock::time_point before = Connection::Clock::now() - grace;
    std::multimap<Connection::Clock::time_point, Connection*> byLastHeard;
    for (auto& [connection, talking] : clients_) {
        if (!connection.isWorking() && !connection.isCut() && connection.began() < before)
            byLastHeard.emplace(connection.heard(), &connection);
    }
    std::vector<Connection*> sorted;
    sorted.reserve(byLastHeard.size());
    for (const auto& [heard, connection] : byLastHeard) sorted.push_back(connection);
    return sorted;
}

void ConnectionPool::evict(Connection& connection) {
    connection.cut();
    ++counters_.evicted;
}

}  // namespace verdure::http
