#include "server/http/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace verdure::http {
namespace {

constexpr std::chrono::seconds kLinger{5};

}  // namespace

Connection::Connection(int socket, int closing, Clock::duration patience)
    : socket_(socket), closing_(closing), patience_(patience) {}

Connection::~Connection() {
    ::close(socket_);
}

bool Connection::awaitRequest() {
    begin(0);
    const Clock::time_point until = began() + patience_;
    if (unread_.empty() && !(await(POLLIN, until, closing_) && receive(until) > 0)) return false;
    begin(0);
    return true;
}

ssize_t Connection::read(char* bytes, size_t count) {
    if (allowedBytes_ == 0) {
        fault_ = Fault::TooLong;
        return -1;
    }
    if (unread_.empty()) {
        if (const ssize_t received = receive(deadlineOfRequest()); received <= 0) return received;
    }
    const size_t given = unread_.copy(bytes, std::min(count, allowedBytes_));
    unread_.remove_prefix(given);
    allowedBytes_ -= given;
    if (streamedBytes_) {
        *streamedBytes_ += given;
    } else {
        heldBytes_ += given;
    }
    return static_cast<ssize_t>(given);
}

std::stop_token Connection::beginWork() {
    working_ = true;
    return gone_.get_token();
}

void Connection::endWork(size_t answerBytes) {
    begin(answerBytes);
    working_ = false;
}

bool Connection::write(std::string_view bytes) {
    while (!bytes.empty()) {
        if (!await(POLLOUT, Clock::now() + patience_)) return false;
        const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN) return false;
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
        heard_ = Clock::now();
    }
    return true;
}

bool Connection::serverIsClosing() const {
    pollfd closing{closing_, POLLIN, 0};
    return poll(&closing, 1, 0) > 0;
}

void Connection::close() {
    shutdown(socket_, SHUT_WR);
    endWork(0);
    const Clock::time_point until = began() + kLinger;
    while (await(POLLIN, until, closing_) && receive(until) > 0) {
    }
}

void Connection::cut() {
    cut_ = true;
    shutdown(socket_, SHUT_RDWR);
    abandon();
}

void Connection::begin(size_t heldBytes) {
    began_ = heard_ = Clock::now();
    heldBytes_ = heldBytes;
    streamedBytes_.reset();
}

Connection::Clock::time_point Connection::deadlineOfRequest() const {
    constexpr size_t kLeastBytesPerMillisecond = 50;
    const std::chrono::milliseconds earned(streamedBytes_.value_or(0) / kLeastBytesPerMillisecond);
    return std::min(began() + earned, heard()) + patience_;
}

bool Connection::await(short events, Clock::time_point until, int interruption) const {
    std::array<pollfd, 2> watched{{{socket_, events, 0}, {interruption, POLLIN, 0}}};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()).count();
    return left > 0 && poll(watched.data(), watched.size(), static_cast<int>(left)) > 0 &&
           watched[0].revents != 0;
}

ssize_t Connection::receive(Clock::time_point until) {
    if (!await(POLLIN, until)) {
        fault_ = Fault::TooSlow;
        return -1;
    }
    const ssize_t received = recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    unread_ = {buffer_.data(), static_cast<size_t>(std::max<ssize_t>(received, 0))};
    heard_ = Clock::now();
    return received;
}

}  // namespace verdure::http
