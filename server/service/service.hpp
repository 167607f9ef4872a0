#pragma once

#include "render/core/parallel.hpp"
#include "server/service/catalogue.hpp"
#include "server/service/metrics.hpp"
#include "server/service/render_pool.hpp"
#include "server/service/results.hpp"

namespace verdure::service {

/// All that routes work with. Each part is safe across threads.
struct Service {
    Service(std::vector<std::string> scenes, Painters painters, const ServerLimits& chosen,
            std::optional<PlaceSources> places = std::nullopt, const std::string& store = {})
        : limits(chosen),
          catalogue(std::move(scenes), std::move(places), store),
          renders(std::move(painters), chosen),
          results(std::min(chosen.cacheBytes, chosen.drawingBytes / 4)),
          plantQueries(1, chosen.queuedJobs) {}

    const ServerLimits limits;
    Catalogue catalogue;
    RenderPool renders;
    Results results;
    /// For the work round a render, so that hundreds of requests do not all hold its scratch at once.
    Gate cores{std::max<size_t>(threadCount(), 2)};
    Gate plantQueries;  ///< One at a time, since each may hold hundreds of megabytes.
    Metrics metrics;
};

}  // namespace verdure::service
