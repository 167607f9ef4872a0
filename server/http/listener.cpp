// The one file that includes cpp-httplib; it compiles against versions 0.11 to 0.43. The library reads
// and writes the protocol, but is given its bytes by a Connection: left to itself it would tie one of a
// fixed few threads to each slow client, miss those that hang up, and in 0.11 buffer headers without end.
#include "server/http/listener.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <optional>
#include <utility>

#include "render/core/text.hpp"
#include "server/http/compression.hpp"
#include "server/http/connection_pool.hpp"
#include "server/http/fields.hpp"
#include "server/http/head_reader.hpp"
#include "server/uploads/spool.hpp"

namespace verdure::http {
namespace {

constexpr size_t kHeadBytes = 30 << 10;  // Just under the line at which the library gives no answer at all.

/// Versions differ in which of these they declare, so none can be marked as an override.
// NOLINTBEGIN(modernize-use-override,readability-identifier-naming)
class ConnectionStream : public httplib::Stream {
public:
    ConnectionStream(Connection& connection, HeadReader& head) : connection_(connection), head_(head) {}

    /// A failure is shown as the end of the stream, which the library answers; it would not an error.
    ssize_t read(char* bytes, size_t count) { return std::max<ssize_t>(head_.read(bytes, count), 0); }
    ssize_t write(const char* bytes, size_t count) {
        return connection_.write({bytes, count}) ? static_cast<ssize_t>(count) : -1;
    }
    socket_t socket() const { return connection_.socket(); }

    // Reading and writing do their own waiting, and no route asks for addresses.
    bool is_readable() const { return true; }
    bool is_writable() const { return true; }
    bool wait_readable() const { return true; }
    bool wait_writable() const { return true; }
    time_t duration() const { return 0; }
    void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const {}
    void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const {}

private:
    Connection& connection_;
    HeadReader& head_;
};
// NOLINTEND(modernize-use-override,readability-identifier-naming)

/// One request and its answer, as the library's hooks pass them along.
struct Exchange {
    Connection& connection;
    HeadReader head{connection};
    HttpRequest request{.method = ""};
    bool headIsRead = false;
    bool bodyIsUnread = false;
    bool bodyIsTooLarge = false;
    size_t mostBodyBytes = 0;
    bool isLast = false;
    HttpResponse answer;

    bool takesBody() const { return request.method == "POST" || request.spool; }
    bool isRefused() const { return bodyIsTooLarge || request.refusal; }
};

/// The hooks take no context of the caller's, but they run on its thread.
thread_local Exchange* current = nullptr;

/// In either field, the proxy that the client reached comes first. Forwarded is from RFC 7239.
bool cameByTls(const HeadReader& head) {
    const std::vector<std::string> pairs = itemsOf(itemsOf(lowerCase(head.field("forwarded")))[0], ';');
    return itemsOf(lowerCase(head.field("x-forwarded-proto")))[0] == "https" ||
           isAmong("proto=https", pairs) || isAmong(R"(proto="https")", pairs);
}

HttpRequest plainRequest(const httplib::Request& request, const HeadReader& head) {
    HttpRequest plain{.method = request.method,
                      .path = request.path,
                      .contentType = head.field("content-type"),
                      .ifNoneMatch = head.field("if-none-match"),
                      .ifMatch = head.field("if-match"),
                      .idempotencyKey = head.field("idempotency-key"),
                      .authorization = head.field("authorization"),
                      .host = head.field("host"),
                      .cameByTls = cameByTls(head),
                      .acceptsGzip = allowsGzip(head.field("accept-encoding")),
                      .acceptsHtml = head.field("accept").find("text/html") != std::string::npos,
                      .origin = head.field("origin"),
                      .id = head.field("x-request-id")};
    if (!request.has_header("Transfer-Encoding"))
        plain.declaredBytes = std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10);
    for (const auto& [name, text] : request.params) plain.query.push_back({name, text});
    return plain;
}

void setHead(const Exchange& exchange, httplib::Response& response) {
    const HttpResponse& answer = exchange.answer;
    response.status = static_cast<int>(answer.status);
    response.headers.clear();
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    if (answer.status != Status::NotModified && answer.status != Status::NoContent) {
        if (!answer.contentType.empty()) response.set_header("Content-Type", answer.contentType);
        response.set_header("Content-Length", std::to_string(answer.bytes().size()));
    }
    response.set_header("Date", dateField(std::chrono::system_clock::now()));
    response.set_header("Connection", exchange.isLast ? "close" : "keep-alive");
}

}  // namespace

class Listener::Server : private httplib::Server {
public:
    Server(const ListenerSettings& settings, ConnectionCounters& counters, http::Handlers handlers)
        : handlers_(std::move(handlers)),
          limits_(settings.limits),
          port_(bind(settings.host, settings.port)) {
        addHooks();
        const auto patience = std::chrono::round<Connection::Clock::duration>(
            std::chrono::duration<double>(limits_.clientSeconds));
        pool_.emplace(svr_sock_, ConnectionPool::Limits{limits_.connections, patience}, counters,
                      std::bind_front(&Server::talk, this));
    }

    int port() const { return port_; }

private:
    int bind(const std::string& host, int port) {
        set_tcp_nodelay(true);
        // In place of the default SO_REUSEPORT, with which two servers would silently share a port.
        set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        errno = EADDRNOTAVAIL;  // A name that does not resolve sets none.
        const int bound = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
        if (bound >= 0) return bound;
        throw std::system_error(errno, std::generic_category(),
                                fmt::format("cannot listen on {}:{}", host, port));
    }

    /// The library's routes only fetch a body. Every request, broken ones too, then passes the last hook.
    void addHooks() {
        set_payload_max_length(SIZE_MAX);  // It would read all of a longer body before it refused.
        set_expect_100_continue_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
            return response.status = current->isRefused() ? static_cast<int>(Status::ContentTooLarge) : 100;
        });
        set_pre_routing_handler([](const httplib::Request& /*request*/, httplib::Response& /*response*/) {
            const bool wantsBody = current->takesBody() && current->bodyIsUnread && !current->isRefused();
            return wantsBody ? HandlerResponse::Unhandled : HandlerResponse::Handled;
        });
        const HandlerWithContentReader reader = [](const auto& /*request*/, auto& /*response*/,
                                                   const httplib::ContentReader& read) { readBody(read); };
        Post("/", reader);
        Put("/", reader);
        set_post_routing_handler(std::bind_front(&Server::answer, this));
    }

    void talk(Connection& connection) {
        while (connection.awaitRequest() && exchangeOne(connection)) {
        }
        connection.close();
    }

    /// True if the connection can take another request.
    bool exchangeOne(Connection& connection) {
        Exchange exchange{connection};
        current = &exchange;
        connection.allow(kHeadBytes);
        ConnectionStream stream(connection, exchange.head);
        const bool headIsSent = process(*this, stream, exchange.isLast);
        current = nullptr;
        if (!headIsSent) return false;
        // Sent from here, since the library would copy it.
        const bool isSent = exchange.request.method == "HEAD" || connection.write(exchange.answer.bytes());
        return isSent && !exchange.isLast;
    }

    /// Later versions also take the two addresses.
    template <typename Self>
    static bool process(Self& self, httplib::Stream& stream, bool& isLast) {
        const std::function<void(httplib::Request&)> onHead = std::bind_front(&Server::takeHead, &self);
        if constexpr (requires { self.process_request(stream, false, isLast, onHead); }) {
            return self.process_request(stream, false, isLast, onHead);
        } else {
            return self.process_request(stream, "", 0, "", 0, false, isLast, onHead);
        }
    }

    void takeHead(httplib::Request& request) const {
        Exchange& exchange = *current;
        exchange.request = plainRequest(request, exchange.head);
        exchange.headIsRead = true;
        handlers_.receive(exchange.request);
        const std::shared_ptr<uploads::Spool>& spool = exchange.request.spool;
        exchange.mostBodyBytes = spool ? spool->mostBytes() : limits_.bodyBytes;
        exchange.bodyIsUnread = exchange.request.declaredBytes != 0;
        exchange.bodyIsTooLarge = exchange.request.declaredBytes > exchange.mostBodyBytes;
        exchange.connection.allow(2 * exchange.mostBodyBytes +
                                  kHeadBytes);  // With room for the marks of chunks.
        if (spool) exchange.connection.beginStreaming();

        request.path = "/";  // It routes by std::regex, whose recursion a long path can overflow.
    }

    static void readBody(const httplib::ContentReader& read) {
        HttpRequest& request = current->request;
        current->bodyIsUnread = !read([&](const char* bytes, size_t count) {
            current->bodyIsTooLarge = request.spool
                                          ? !request.spool->add({bytes, count})
                                          : request.body.append(bytes, count).size() > current->mostBodyBytes;
            return !current->bodyIsTooLarge;
        });
    }

    /// `request` is as much as the library could read, and `libraryStatus` what it would have answered.
    std::optional<Refusal> refusalOf(const Exchange& exchange, const httplib::Request& request,
                                     Status libraryStatus) const {
        const Connection::Fault fault = exchange.connection.fault();
        if (fault == Connection::Fault::TooSlow) {
            return Refusal(Status::RequestTimeout,
                           fmt::format("the request took over {} seconds to arrive", limits_.clientSeconds));
        }
        if (libraryStatus == Status::UriTooLong ||
            (fault == Connection::Fault::TooLong && request.version.empty()))
            return Refusal(Status::UriTooLong, "the URL is too long; POST the parameters as JSON");
        if (fault == Connection::Fault::TooLong && !exchange.headIsRead) {
            return Refusal(Status::HeadersTooLarge,
                           fmt::format("the headers are over the limit of {} bytes", kHeadBytes));
        }
        if (fault == Connection::Fault::TooLong || exchange.bodyIsTooLarge) {
            return Refusal(Status::ContentTooLarge,
                           fmt::format("the body is over the limit of {} bytes", exchange.mostBodyBytes));
        }
        if (exchange.headIsRead && !(exchange.bodyIsUnread && exchange.takesBody())) return {};
        return Refusal(Status::BadRequest,
                       "the request is cut short, or is not HTTP that this server can read");
    }

    void answer(const httplib::Request& request, httplib::Response& response) const {
        Exchange& exchange = *current;
        const std::optional<Refusal> refusal =
            refusalOf(exchange, request, static_cast<Status>(response.status));
        if (refusal && !exchange.request.refusal)
            exchange.request.refusal = std::make_exception_ptr(*refusal);
        exchange.connection.allow(0);  // Or the library would go on to read what was refused.
        exchange.request.abandoned = exchange.connection.beginWork();
        exchange.isLast |= exchange.request.refusal || exchange.bodyIsUnread;
        exchange.answer =
            handlers_.answer(std::exchange(exchange.request, {.method = exchange.request.method}));
        exchange.connection.endWork(exchange.answer.bytes().size());
        exchange.isLast |= exchange.connection.serverIsClosing();
        setHead(exchange, response);
    }

    http::Handlers handlers_;
    service::ServerLimits limits_;
    int port_;
    std::optional<ConnectionPool> pool_;  ///< Last, so that it is drained before the rest goes.
};

Listener::Listener(const ListenerSettings& settings, ConnectionCounters& counters, Handlers handlers)
    : server_(std::make_unique<Server>(settings, counters, std::move(handlers))) {}

Listener::~Listener() = default;

int Listener::port() const {
    return server_->port();
}

}  // namespace verdure::http
