// The one file that includes cpp-httplib. It keeps to what versions 0.11 and 0.43 have in common.
#include "server/http/listener.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <future>
#include <utility>

#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

constexpr const char* kPathHeader = "PATH_INFO";
constexpr time_t kSilenceSeconds = 10;
constexpr time_t kKeepAliveSeconds = 2;  // An idle connection holds a thread.
constexpr size_t kRequestsPerConnection = 100;

/// The library routes by std::regex, whose recursion a long path can overflow. So it is shown "/" for
/// every path, and the real one travels beside the client's address, among the headers.
void bypassRouting(httplib::Request& request) {
    // A body is JSON whatever its label says, and Brotli at the library's level takes minutes on a table.
    for (const char* header : {kPathHeader, "Content-Type", "Accept-Encoding"}) request.headers.erase(header);
    request.headers.emplace(kPathHeader, std::exchange(request.path, "/"));
    request.ranges.clear();
}

HttpRequest plainRequest(const httplib::Request& request, std::string body) {
    HttpRequest plain{.method = request.method,
                      .path = request.get_header_value(kPathHeader),
                      .body = std::move(body),
                      .ifNoneMatch = request.get_header_value("If-None-Match"),
                      .ifMatch = request.get_header_value("If-Match"),
                      .authorization = request.get_header_value("Authorization"),
                      .host = request.get_header_value("Host")};
    for (const auto& [name, text] : request.params) plain.query.push_back({name, text});
    return plain;
}

void send(HttpResponse answer, httplib::Response& response) {
    response.status = static_cast<int>(answer.status);
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    if (!answer.contentType.empty()) response.set_header("Content-Type", answer.contentType);
    response.body = std::move(answer.body);
}

/// Gives a body to the refusals that are made before any route is reached.
void explainRefusal(size_t maxBodyBytes, const httplib::Request& /*request*/, httplib::Response& response) {
    if (!response.body.empty()) return;
    const auto status = static_cast<Status>(response.status);
    std::string detail = "the request is cut short, or is not HTTP that this server can read";
    if (status == Status::UriTooLong) detail = "the URL is too long; POST the parameters as JSON";
    if (status == Status::ContentTooLarge)
        detail = fmt::format("the body is over the limit of {} bytes", maxBodyBytes);
    send(problem(status, detail), response);
}

}  // namespace

class Listener::Server {
public:
    Server(const ListenerSettings& settings, Handler handler)
        : handler_(std::move(handler)), maxBodyBytes_(settings.maxBodyBytes) {
        configure(settings.threads);
        addHandlers();
        port_ = bind(settings.host, settings.port);
        listening_ = std::async(std::launch::async, [this] { http_.listen_after_bind(); });
        // Until it runs, it would miss being stopped.
        const auto ended = [this] {
            return listening_.wait_for(std::chrono::milliseconds(1)) == std::future_status::ready;
        };
        while (!http_.is_running() && !ended()) {
        }
    }
    ~Server() { http_.stop(); }

    int port() const { return port_; }

private:
    void configure(size_t threads) {
        http_.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
        http_.set_tcp_nodelay(true);
        http_.set_read_timeout(kSilenceSeconds);
        http_.set_write_timeout(kSilenceSeconds);
        http_.set_keep_alive_timeout(kKeepAliveSeconds);
        http_.set_keep_alive_max_count(kRequestsPerConnection);
        http_.set_payload_max_length(maxBodyBytes_);
        // In place of the default SO_REUSEPORT, with which two servers would silently share a port.
        http_.set_socket_options([this](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
            socket_ = socket;
        });
    }

    void addHandlers() {
        http_.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& /*response*/) {
            bypassRouting(const_cast<httplib::Request&>(request));  // The object itself is not const.
            return httplib::Server::HandlerResponse::Unhandled;
        });
        const httplib::Server::Handler withoutBody = [this](const auto& request, auto& response) {
            send(handler_(plainRequest(request, {})), response);
        };
        const httplib::Server::HandlerWithContentReader withBody =
            std::bind_front(&Server::answerWithBody, this);
        http_.Get("/", withoutBody).Options("/", withoutBody);
        http_.Post("/", withBody)
            .Put("/", withBody)
            .Patch("/", withBody)
            .Delete("/", withBody)
            .Delete("/", withoutBody);
        http_.set_error_handler(httplib::Server::Handler(std::bind_front(explainRefusal, maxBodyBytes_)));
    }

    /// Counts the bytes itself, since version 0.11 puts no limit on a chunked body.
    void answerWithBody(const httplib::Request& request, httplib::Response& response,
                        const httplib::ContentReader& read) const {
        std::string body;
        const auto keep = [&](const char* bytes, size_t count) {
            return body.append(bytes, count).size() <= maxBodyBytes_;
        };
        const bool hasBody = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
        if (!hasBody || read(keep)) return send(handler_(plainRequest(request, std::move(body))), response);

        const bool tooLarge =
            body.size() > maxBodyBytes_ || static_cast<Status>(response.status) == Status::ContentTooLarge;
        response.status = static_cast<int>(tooLarge ? Status::ContentTooLarge : Status::BadRequest);
        response.set_header("Connection", "close");
    }

    int bind(const std::string& host, int port) {
        errno = EADDRNOTAVAIL;  // A name that does not resolve sets none.
        const int bound =
            port == 0 ? http_.bind_to_any_port(host) : (http_.bind_to_port(host, port) ? port : -1);
        if (bound < 0) {
            throw std::system_error(errno, std::generic_category(),
                                    fmt::format("cannot listen on {}:{}", host, port));
        }
        listen(socket_, SOMAXCONN);  // The library's backlog is 5, which a page of tiles overflows.
        return bound;
    }

    Handler handler_;
    size_t maxBodyBytes_;
    int socket_ = -1;
    int port_ = 0;
    httplib::Server http_;
    std::future<void> listening_;  ///< Last, so that it is waited for before the rest goes.
};

Listener::Listener(const ListenerSettings& settings, Handler handler)
    : server_(std::make_unique<Server>(settings, std::move(handler))) {}

Listener::~Listener() = default;

int Listener::port() const {
    return server_->port();
}

std::string httpLibraryWarning() {
#if defined(CPPHTTPLIB_MAX_LINE_LENGTH) && defined(CPPHTTPLIB_HEADER_MAX_COUNT)
    return {};
#else
    return "cpp-httplib " CPPHTTPLIB_VERSION
           " puts no limit on a request's headers; for clients that you do not trust, serve behind a proxy "
           "or build with a newer one";
#endif
}

}  // namespace verdure::http
