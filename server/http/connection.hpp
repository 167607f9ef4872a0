#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <optional>
#include <stop_token>
#include <string_view>

namespace verdure::http {

/// A client's socket, with limits on the time and the bytes that a request may take. One thread talks
/// through it, and the pool's watches it.
class Connection {
public:
    using Clock = std::chrono::steady_clock;
    enum class Fault : uint8_t { None, TooLong, TooSlow };

    /// Owns `socket`. The descriptor `closing` becomes readable when the server stops.
    Connection(int socket, int closing, Clock::duration patience);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// False if none has begun by the time the client's patience is spent or the server stops.
    bool awaitRequest();
    /// Reading fails once it has given this many more bytes.
    void allow(size_t bytes) { allowedBytes_ = bytes; }
    /// The rest of this request goes to the disk, so it holds no memory. It may take longer than the client's
    /// patience, for as long as it keeps coming at a fair rate.
    void beginStreaming() { streamedBytes_ = 0; }
    /// As recv does. After -1, `fault` says whether a limit was the reason.
    ssize_t read(char* bytes, size_t count);
    Fault fault() const { return fault_; }

    /// Between these two the client waits for the server; at all other times it is the other way round.
    /// The token is stopped if the client hangs up.
    std::stop_token beginWork();
    void endWork(size_t answerBytes);

    bool write(std::string_view bytes);
    bool serverIsClosing() const;
    /// Closing with bytes unread would reset the connection, and the client could lose a refusal.
    void close();

    // The rest is for any thread.
    int socket() const { return socket_; }
    bool isWorking() const { return working_; }
    bool isAbandoned() const { return gone_.stop_requested(); }
    bool isCut() const { return cut_; }
    /// When the client began to idle, to send or to receive, and when it last moved a byte.
    Clock::time_point began() const { return began_; }
    Clock::time_point heard() const { return heard_; }
    size_t heldBytes() const { return heldBytes_; }
    /// Ends the work in hand. A client that has closed only its own half still gets an answer.
    void abandon() { gone_.request_stop(); }
    /// Ends any read or write too.
    void cut();

private:
    void begin(size_t heldBytes);
    bool await(short events, Clock::time_point until, int interruption = -1) const;
    Clock::time_point deadlineOfRequest() const;
    ssize_t receive(Clock::time_point until);

    int socket_;
    int closing_;
    Clock::duration patience_;
    std::array<char, 16384> buffer_{};
    std::string_view unread_;
    size_t allowedBytes_ = 0;
    std::optional<size_t> streamedBytes_;
    Fault fault_ = Fault::None;

    std::stop_source gone_;
    std::atomic<bool> working_ = false;
    std::atomic<bool> cut_ = false;
    std::atomic<Clock::time_point> began_ = Clock::now();
    std::atomic<Clock::time_point> heard_ = Clock::now();
    std::atomic<size_t> heldBytes_ = 0;
};

}  // namespace verdure::http
