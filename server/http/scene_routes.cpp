#include "server/http/scene_routes.hpp"

#include <fmt/core.h>
#include "render/core/process_memory.hpp"
#include "render/core/stopwatch.hpp"
#include "render/output/export/plant_files.hpp"
#include "render/output/export/plant_table.hpp"
#include "render/scene/coordinates.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/resolve.hpp"
#include "server/http/answers.hpp"
#include "server/http/documents.hpp"

namespace verdure::http {
namespace {

using service::Service;

using PointDocument = std::string (*)(const Scene&, dvec2 ground);

HttpResponse aboutPoint(Service& service, PointDocument document, const HttpRequest& request,
                        const Captures& path) {
    const auto listed = service.catalogue.scene(path[0]);
    const PointQuery query = parsePointQuery(request.query);
    const auto core = service.cores.enter(deadlineOf(service, request));
    const auto scene = mapInYearOf(listed, {.year = query.year});
    const dvec2 ground = Coordinates(*scene, query.crs).locate(query.at, "at");
    return {.contentType = "application/json", .body = document(*scene, ground)};
}

/// The file grows in memory, so the caches make way for it as it does.
std::string plantFileInBudget(const Scene& scene, PointTable table, PlantFormat format) {
    constexpr size_t kRowsAtOnce = 4096;
    // A row's text is there twice while its buffer grows.
    const size_t rowBytes = format == PlantFormat::Csv ? 240 : 760;
    Reservation reserved("tables");
    size_t rows = 0;
    table.forEachRow = [&, forEachRow = table.forEachRow](const PointTable::Visit& visit) {
        forEachRow([&](const PlantRow& row) {
            if (++rows * rowBytes > mostRoomBytes())
                Argument{"bbox"}.fail(
                    fmt::format("the server has memory for only {} rows; ask for a smaller box", rows - 1));
            if (rows % kRowsAtOnce == 0) reserved.resize(rows * rowBytes);
            visit(row);
        });
    };
    return tableFile(scene, table, format);
}

HttpResponse plants(Service& service, PlantFormat format, const HttpRequest& request, const Captures& path) {
    const auto scene = service.catalogue.scene(path[0]);
    const PlantQuery query = parsePlantQuery(request.query);
    const auto list = [&](const Deadline& deadline) {
        const auto turn = service.plantQueries.enter(deadline);
        const Stopwatch listing;
        const auto grown = mapInYearOf(scene, {.year = query.year});
        service::Result result{
            plantFileInBudget(*grown, plantTable(*grown, query, service.limits.request.plantRows), format)};
        result.stageMilliseconds["list"] = listing.milliseconds();
        return result;
    };
    const std::string type = format == PlantFormat::Csv ? "text/csv; charset=utf-8" : "application/geo+json";
    return answerOnce(service, request,
                      {*scene, identityOf(service, type, *scene, request.query), type, list});
}

}  // namespace

std::vector<Route> sceneRoutes(Service& service, bool hasToken) {
    const service::Catalogue& catalogue = service.catalogue;
    const RouteParameter crs{"crs", "CODE", "Of positions, such as EPSG:4326; by default the scene's"};
    const RouteParameter at{"at", "X,Y", "The place", ValueShape::Numbers, /*required=*/true};
    const RouteParameter year{"year", "YEAR", "Whose forest and roads count; by default the scene's",
                              ValueShape::Number};
    const std::vector<RouteParameter> ofPlants{
        {"bbox", "XMIN,YMIN,XMAX,YMAX", "By default, the whole scene", ValueShape::Numbers},
        crs,
        {"seed", "N", "Redraws generated plants", ValueShape::Number},
        year,
        revisionParameter()};
    return {
        documentRoute("/v1/scenes", {"scenes", "The scenes"},
                      [&service, hasToken](const auto&...) { return sceneListDocument(service, hasToken); }),
        documentRoute("/v1/scenes/{id}", {"scene", "A scene"},
                      [&](const HttpRequest&, const Captures& path) {
                          return sceneDocument(*catalogue.scene(path[0]));
                      }),
        {"/v1/scenes/{id}/elevation",
         Methods::Get,
         std::bind_front(aboutPoint, std::ref(service), elevationDocument),
         {.name = "elevation", .summary = "The ground's height", .parameters = {at, crs, year}}},
        {"/v1/scenes/{id}/site",
         Methods::Get,
         std::bind_front(aboutPoint, std::ref(service), siteDocument),
         {.name = "site",
          .summary = "The height, region, climate and trees of a point",
          .parameters = {at, crs, year}}},
        {"/v1/scenes/{id}/plants.csv",
         Methods::Get,
         std::bind_front(plants, std::ref(service), PlantFormat::Csv),
         {"plantsCsv", "The trees in a box, as a table", {"text/csv"}, ofPlants}},
        {"/v1/scenes/{id}/plants.geojson",
         Methods::Get,
         std::bind_front(plants, std::ref(service), PlantFormat::GeoJson),
         {"plantsGeoJson", "The trees in a box, as points", {"application/geo+json"}, ofPlants}},
        documentRoute("/v1/species", {"species", "The built-in species"},
                      [&](const auto&...) { return speciesListDocument(catalogue); })};
}

}  // namespace verdure::http
