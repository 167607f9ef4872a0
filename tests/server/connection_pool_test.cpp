#include "server/http/connection_pool.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/server/threads.hpp"
#include "tests/support/catch.hpp"

namespace verdure::http {
namespace {

using test::until;

/// Answers 'e' with itself, 'w' by working until its client goes, and 'L' with more than a socket holds.
class Rig {
public:
    explicit Rig(size_t connections) {
        const int listening = socket(AF_INET, SOCK_STREAM, 0);
        socklen_t size = sizeof address_;
        REQUIRE(bind(listening, address(), size) == 0);
        getsockname(listening, address(), &size);
        pool_.emplace(listening, ConnectionPool::Limits{connections, std::chrono::hours(1), large_.size()},
                      counters, std::bind_front(&Rig::talk, this));
    }
    ~Rig() {
        for (const int client : clients_) close(client);
    }
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    int clientThatSends(std::string_view text) {
        const int client = clients_.emplace_back(socket(AF_INET, SOCK_STREAM, 0));
        REQUIRE(connect(client, address(), sizeof address_) == 0);
        send(client, text.data(), text.size(), 0);
        return client;
    }

    ConnectionCounters counters;
    std::atomic<int> working = 0;

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    void talk(Connection& connection) {
        while (connection.awaitRequest()) {
            char order = 0;
            connection.allow(1);
            connection.read(&order, 1);
            const std::stop_token gone = connection.beginWork();
            ++working;
            if (order == 'w') until([&] { return gone.stop_requested(); });
            --working;
            const std::string_view answer = order == 'L' ? std::string_view(large_) : "e";
            connection.endWork(answer.size());
            connection.write(answer);
        }
    }

    std::string large_ = std::string(64 << 20, 'L');
    sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    std::vector<int> clients_;
    std::optional<ConnectionPool> pool_;
};

/// Zero if the server has closed the connection.
char nextByte(int client) {
    char byte = 0;
    recv(client, &byte, 1, 0);
    return byte;
}

}  // namespace

TEST_CASE("A newcomer takes the place of an idle client, and never of one that is being served") {
    Rig rig(2);
    const int served = rig.clientThatSends("w");
    until([&] { return rig.working == 1; });
    const int idle = rig.clientThatSends("");
    CHECK(nextByte(rig.clientThatSends("e")) == 'e');
    CHECK(nextByte(idle) == 0);
    CHECK(rig.working == 1);
    CHECK(rig.counters.evicted == 1);

    shutdown(served, SHUT_RDWR);
    until([&] { return rig.working == 0; });
}

TEST_CASE("Clients that do not read their answers hold only so much memory") {
    Rig rig(8);
    for (int client = 0; client < 3; ++client) CHECK(nextByte(rig.clientThatSends("L")) == 'L');
    until([&] { return rig.counters.evicted >= 2; });
    CHECK(nextByte(rig.clientThatSends("e")) == 'e');
    CHECK(rig.counters.evicted == 2);
}

}  // namespace verdure::http
