#pragma once

#include "render/output/frame_format.hpp"
#include "render/output/plant_files.hpp"
#include "server/http/router.hpp"
#include "server/service/catalogue.hpp"
#include "server/service/limits.hpp"
#include "server/service/render_worker.hpp"

namespace verdure::http {

/// The routes of docs/api.md. Safe across threads: parsing and encoding run on the caller's.
class Api {
public:
    Api(const service::Catalogue& catalogue, service::RenderWorker& worker,
        const service::ServerLimits& limits, const std::string& token);

    HttpResponse answer(HttpRequest request) const;

private:
    std::vector<Route> makeRoutes();

    HttpResponse render(const HttpRequest& request, const Captures& path);
    HttpResponse pick(const HttpRequest& request, const Captures& path);
    HttpResponse portrait(const HttpRequest& request, const Captures& path);
    HttpResponse tile(const HttpRequest& request, const Captures& path);
    HttpResponse elevation(const HttpRequest& request, const Captures& path);
    HttpResponse plants(PlantFormat format, const HttpRequest& request, const Captures& path);

    /// With the edits of one request, which are taken from its arguments.
    std::shared_ptr<const Scene> editedScene(const std::string& id, Arguments& arguments) const;
    HttpResponse draw(const Scene& scene, const View& view, FrameFormat format, const Request& request);

    const service::Catalogue& catalogue_;
    service::RenderWorker& worker_;
    service::ServerLimits limits_;
    service::JobQueue plantQueries_;  ///< One at a time, since each may hold a hundred megabytes.
    std::vector<Route> routes_;
};

}  // namespace verdure::http
