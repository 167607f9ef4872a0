#include <fmt/core.h>

#include <csignal>

#include "server/cli/commands.hpp"
#include "server/cli/scene_summary.hpp"
#include "server/http/api.hpp"
#include "server/http/listener.hpp"
#include "server/service/log.hpp"
#include "server/service/stopwatch.hpp"

namespace verdure::cli {
namespace {

/// Threads inherit the mask, so this must come before any starts.
sigset_t blockStopSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

/// After the first signal, a second has its usual effect: it ends the process at once.
void awaitOneOf(const sigset_t& signals) {
    int received = 0;
    sigwait(&signals, &received);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

http::HttpResponse answerAndLog(const http::Api& api, const http::HttpRequest& request) {
    const service::Stopwatch stopwatch;
    http::HttpResponse response = api.answer(request);
    if (request.path != "/healthz") {
        service::logInfo(fmt::format("{} {:?} {} {} bytes {:.0f} ms", request.method, request.path,
                                     static_cast<int>(response.status), response.body.size(),
                                     stopwatch.milliseconds()));
    }
    return response;
}

std::string urlOf(const std::string& host, int port) {
    const bool ipv6 = host.find(':') != std::string::npos;
    return fmt::format("http://{}:{}/", ipv6 ? "[" + host + "]" : host, port);
}

}  // namespace

void serve(const ServeOptions& options) {
    const sigset_t stopSignals = blockStopSignals();
    const service::Catalogue catalogue(options.scenes);
    service::RenderWorker worker(options.device, options.limits.queuedJobs);
    const http::Api api(catalogue, worker, options.limits, options.token);

    constexpr size_t kSpareThreads = 16;  // With both queues full, these answer health checks and refusals.
    const http::Listener listener({.host = options.host,
                                   .port = options.port,
                                   .threads = 2 * options.limits.queuedJobs + kSpareThreads,
                                   .maxBodyBytes = options.limits.bodyBytes},
                                  std::bind_front(answerAndLog, std::cref(api)));

    service::logInfo("Drawing on " + worker.device().summary());
    if (const std::string warning = http::httpLibraryWarning(); !warning.empty())
        service::logWarning(warning);
    for (const auto& [id, scene] : catalogue.scenes()) {
        service::logInfo(fmt::format("Scene '{}' is open", id));
        for (const std::string& warning : sceneWarnings(*scene.current().scene)) service::logWarning(warning);
    }
    service::logInfo("Serving at " + urlOf(options.host, listener.port()));
    awaitOneOf(stopSignals);
    service::logInfo("Finishing the requests in hand");
}

}  // namespace verdure::cli
