#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "render/core/process_memory.hpp"
#include "server/cli/commands.hpp"
#include "server/http/api.hpp"
#include "server/http/listener.hpp"
#include "server/service/log.hpp"

namespace verdure::cli {
namespace {

/// Takes signals on the thread that asks for them. That works as process 1 too, which the kernel spares
/// their usual effects. Threads inherit the mask, so this must be made before any starts.
class Signals {
public:
    Signals() {
        sigemptyset(&set_);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&set_, signal);
        pthread_sigmask(SIG_BLOCK, &set_, nullptr);
        std::signal(SIGPIPE, SIG_IGN);  // Whatever reads the log may go first.
    }

    int await() const {
        int received = 0;
        sigwait(&set_, &received);
        return received;
    }

    /// From now on, a signal to stop ends the process at once.
    void loseAllPatience() const {
        std::thread([copy = *this] {
            while (copy.await() == SIGHUP) {
            }
            std::_Exit(EXIT_FAILURE);
        }).detach();
    }

private:
    sigset_t set_{};
};

/// The usual soft limit of 1024 is only there for select(), and connections share it with data files.
void allowAllOpenFiles() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

service::LogFormat logFormatNamed(const std::string& name) {
    const bool isText = name == "text" || (name == "auto" && isatty(STDERR_FILENO) != 0);
    return isText ? service::LogFormat::Text : service::LogFormat::Json;
}

std::string urlOf(const std::string& host, int port) {
    const bool ipv6 = host.find(':') != std::string::npos;
    return fmt::format("http://{}:{}/", ipv6 ? "[" + host + "]" : host, port);
}

std::optional<PlaceSources> placeSourcesOf(const ServeOptions& options) {
    if (options.online) return readPlaceSources(options.places);
    if (const auto place = std::ranges::find_if(options.scenes, isPlaceName); place != options.scenes.end())
        throw InputError(fmt::format("{} is a place, which a server may fetch only with --online", *place));
    return std::nullopt;
}

void logScenes(const service::Catalogue& catalogue) {
    const service::Catalogue::Scenes scenes = catalogue.scenes();
    for (const auto& [id, scene] : scenes) {
        if (!scene->fault().empty()) {
            service::logError(fmt::format("{}; scene '{}' answers with this error", scene->fault(), id));
            continue;
        }
        service::logInfo(fmt::format("Scene '{}' is open", id));
        for (const std::string& warning : scene->warnings()) service::logWarning(warning);
    }
    if (scenes.empty() && catalogue.store() == nullptr)
        service::logWarning("There is no scene to serve yet; add scene files, and send SIGHUP");
}

void open(service::Service& service, std::promise<void>& opened) {
    try {
        service.catalogue.open();
        service.renders.start();
        opened.set_value();
    } catch (...) {
        opened.set_exception(std::make_exception_ptr(service::OverloadError("the server could not start")));
        throw;
    }
    for (const gl::DeviceInfo& device : service.renders.status().devices)
        service::logInfo("Drawing on " + device.summary());
    logScenes(service.catalogue);
}

void reload(service::Catalogue& catalogue) {
    const std::vector<std::string> faults = catalogue.reload();
    for (const std::string& fault : faults) service::logError(fault + "; what was served before stays");
    malloc_trim(0);  // The old scenes lay among the new ones in the heaps.
    logScenes(catalogue);
    service::logInfo("Reloaded the scenes", {{"faults", std::ssize(faults)}});
}

}  // namespace

void serve(const ServeOptions& options) {
    std::optional<PlaceSources> places = placeSourcesOf(options);
    const Signals signals;
    allowAllOpenFiles();
    service::setLogFormat(logFormatNamed(options.logFormat));
    gl::onDriverWarning([](const std::string& warning) { service::logWarning(warning); });
    options.resources.limitThreads();
    service::Painters painters =
        service::paintersOn(gl::eachDeviceOf(options.device), options.workersPerDevice);
    options.resources.limitMemory(painters.each.size());
    service::ServerLimits limits = options.limits;
    limits.drawingBytes = roomForFramesBytes();
    service::Service service(options.scenes, std::move(painters), limits, std::move(places), options.store);

    // It listens first, so that a port in use fails at once and probes are answered during a long start.
    std::promise<void> opened;
    http::ConnectionCounters connections;
    http::Api api(service, options.access, connections, opened.get_future().share());
    const http::Listener listener(
        {options.host, options.port, options.limits}, connections,
        {std::bind_front(&http::Api::receive, &api), std::bind_front(&http::Api::answer, &api)});
    open(service, opened);
    service::logInfo("Serving at " + urlOf(options.host, listener.port()));

    while (signals.await() == SIGHUP) reload(service.catalogue);
    signals.loseAllPatience();
    service::logInfo("Finishing the requests in hand");
}

}  // namespace verdure::cli
