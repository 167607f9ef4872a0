#include "server/http/status_routes.hpp"

#include "render/core/machine.hpp"
#include "render/output/codec/json_text.hpp"
#include "server/http/answers.hpp"

namespace verdure::http {
namespace {

using service::Reading;
using service::RenderPool;

std::string healthDocument(const service::Service& service) {
    const RenderPool::Status status = service.renders.status();
    if (!status.fault.empty()) throw Refusal(Status::Unavailable, status.fault);
    if (status.devices.empty()) return jsonText({{"status", "starting"}, {"version", VERDURE_VERSION}});
    return jsonText({{"status", "ok"},
                     {"version", VERDURE_VERSION},
                     {"renderer", status.devices.front().renderer},
                     {"gpu", !status.devices.front().software},
                     {"online", service.catalogue.opensPlaces()},
                     {"workers", status.devices.size()},
                     {"queued", status.waiting}});
}

Reading single(const char* name, const char* help, size_t value) {
    return {name, help, "", {{"", static_cast<double>(value)}}};
}

std::vector<Reading> memoryReadings() {
    const MemoryBudget::Report report = MemoryBudget::ofProcess().report();
    const auto byCache = [&](const char* name, const char* help, auto CacheCounters::*member) {
        Reading reading{name, help, "cache"};
        for (const auto& [cache, counters] : report.caches)
            reading.values[cache] = static_cast<double>(counters.*member);
        return reading;
    };
    return {
        single("verdure_memory_budget_bytes", "The budget of the whole process", report.limitBytes),
        {"verdure_memory_reserved_bytes",
         "What is held outside the caches",
         "purpose",
         {report.reservedBytes.begin(), report.reservedBytes.end()}},
        byCache("verdure_memory_cache_bytes", "What each cache holds", &CacheCounters::bytes),
        byCache("verdure_memory_cache_hits_total", "Values that were found", &CacheCounters::hits),
        byCache("verdure_memory_cache_misses_total", "Values that were made", &CacheCounters::misses),
        byCache("verdure_memory_cache_waits_total", "Misses that waited for another thread's work",
                &CacheCounters::waits),
        byCache("verdure_memory_cache_evictions_total", "Values dropped for room", &CacheCounters::evictions),
        single("process_resident_memory_bytes", "Resident memory", residentBytes())};
}

std::vector<Reading> readingsOf(const service::Service& service, const ConnectionCounters& connections) {
    const RenderPool::Status renders = service.renders.status();
    const service::Results::Counters cache = service.results.counters();
    std::vector<Reading> readings{
        {"verdure_renders_total",
         "Renders, by how they ended",
         "outcome",
         {renders.outcomes.begin(), renders.outcomes.end()}},
        {"verdure_render_stage_seconds_total", "Time of finished renders", "stage", renders.stageSeconds},
        single("verdure_queued_renders", "Renders that wait for a worker", renders.waiting),
        single("verdure_workers", "Devices that are open", renders.devices.size()),
        single("verdure_busy_workers", "Workers with a render in hand", renders.busy),
        single("verdure_queued_plant_queries", "Plant queries that wait", service.plantQueries.waiting()),
        single("verdure_cache_hits_total", "Answers and metatiles found in the cache", cache.cached),
        single("verdure_cache_misses_total", "Answers and metatiles that were made", cache.made),
        single("verdure_cache_evictions_total", "Entries dropped for room", cache.evictions),
        single("verdure_cache_bytes", "What the response cache holds", cache.bytes),
        single("verdure_coalesced_total", "Requests that shared another's work", cache.shared),
        single("verdure_coalesced_waiting", "Requests that wait for another's work", cache.waiting),
        single("verdure_connections", "Open connections", connections.open),
        single("verdure_evicted_connections_total", "Slow or idle ones closed for room",
               connections.evicted)};
    std::ranges::move(memoryReadings(), std::back_inserter(readings));
    return readings;
}

/// These change by the moment, so no cache may keep them.
Route uncached(Route route) {
    route.answer = [answer = std::move(route.answer)](const HttpRequest& request, const Captures& path) {
        HttpResponse response = answer(request, path);
        response.headers["Cache-Control"] = "no-store";
        return response;
    };
    return route;
}

}  // namespace

std::vector<Route> statusRoutes(const service::Service& service, const ConnectionCounters& connections,
                                const std::shared_future<void>& opened) {
    const auto health = [&](const auto&...) { return healthDocument(service); };
    const auto readiness = [&service, opened](const auto&...) {
        if (opened.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            throw Refusal(Status::Unavailable, "the server is opening its scenes and devices");
        opened.get();
        return healthDocument(service);
    };
    const auto metrics = [&](const HttpRequest& request, const Captures&) {
        checkedArguments(request.query, {});
        return HttpResponse{.contentType = "text/plain; version=0.0.4; charset=utf-8",
                            .body = service.metrics.text(readingsOf(service, connections))};
    };
    return {uncached(
                documentRoute("/healthz", {"health", "Whether the server is alive"}, health, Access::Anyone)),
            uncached(documentRoute("/readyz", {"readiness", "Whether the server can draw"}, readiness,
                                   Access::Anyone)),
            uncached({"/metrics", Methods::Get, metrics, {"metrics", "For Prometheus", {"text/plain"}}})};
}

}  // namespace verdure::http
