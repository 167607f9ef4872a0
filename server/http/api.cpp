#include "server/http/api.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/text.hpp"
#include "render/output/frame_report.hpp"
#include "render/request/parse.hpp"
#include "render/scene/coordinates.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/resolve.hpp"
#include "render/view/tile_view.hpp"
#include "server/http/documents.hpp"
#include "server/http/edit_routes.hpp"
#include "server/http/map_routes.hpp"
#include "server/http/openapi.hpp"
#include "server/http/problem.hpp"
#include "server/http/viewer_routes.hpp"
#include "server/service/stopwatch.hpp"

namespace verdure::http {
namespace {

using service::NotFoundError;

HttpResponse jsonAnswer(std::string text) {
    return {.contentType = "application/json", .body = std::move(text)};
}

/// A route to a JSON document that takes no parameters.
Route document(std::string_view pattern, const char* name, const char* summary,
               const std::function<std::string(const HttpRequest&, const Captures&)>& write) {
    const auto answer = [write](const HttpRequest& request, const Captures& path) {
        checkedArguments(request.query, {});
        return jsonAnswer(write(request, path));
    };
    return {pattern, Methods::Get, answer, {name, summary}};
}

FrameFormat formatOf(const std::string& extension) {
    if (const std::optional<FrameFormat> format = frameFormatNamed(extension)) return *format;
    throw NotFoundError(
        fmt::format("there is no format '{}'; use {}", excerpt(extension), kFrameFormatNames));
}

/// The query's parameters together with the body's.
Arguments argumentsOf(const HttpRequest& request) {
    Arguments arguments = request.body.empty() ? Arguments{} : argumentsFromBody(request.body);
    arguments.insert(arguments.end(), request.query.begin(), request.query.end());
    return arguments;
}

std::string serverTiming(const std::map<std::string, double>& stageMilliseconds) {
    std::string header;
    for (auto [stage, milliseconds] : stageMilliseconds) {
        std::string token = stage;
        std::replace(token.begin(), token.end(), ' ', '_');
        header += fmt::format("{}{};dur={:.1f}", header.empty() ? "" : ", ", token, milliseconds);
    }
    return header;
}

}  // namespace

Api::Api(const service::Catalogue& catalogue, service::RenderWorker& worker,
         const service::ServerLimits& limits, const std::string& token)
    : catalogue_(catalogue),
      worker_(worker),
      limits_(limits),
      plantQueries_(limits.queuedJobs),
      routes_(makeRoutes()) {
    std::ranges::move(editRoutes(catalogue, token, limits.request.edits), std::back_inserter(routes_));
    std::ranges::move(mapRoutes(catalogue), std::back_inserter(routes_));
    std::ranges::move(viewerRoutes(), std::back_inserter(routes_));
}

HttpResponse Api::answer(HttpRequest request) const {
    request.baseUrl = "http://" + request.host;
    try {
        request.key = takeArgument(request.query, "key").value_or(Argument{}).text;
        request.revision = takeArgument(request.query, "revision").value_or(Argument{}).text;
    } catch (const InputError&) {
        return problemOf(std::current_exception());
    }
    return dispatch(routes_, request);
}

std::vector<Route> Api::makeRoutes() {
    using enum Methods;
    const auto health = [this](const auto&...) {
        return healthDocument(worker_.device(), worker_.waiting());
    };
    return {
        document("/healthz", "health", "Whether the server is alive", health),
        document("/readyz", "readiness", "Whether the server can draw", health),
        document("/openapi.json", "openApi", "This document",
                 [this](const HttpRequest& request, const Captures&) {
                     return openApiDocument(routes_, request.baseUrl, false);
                 }),
        document("/v1/scenes", "scenes", "The scenes",
                 [this](const auto&...) { return sceneListDocument(catalogue_); }),
        document("/v1/scenes/{id}", "scene", "A scene",
                 [this](const HttpRequest&, const Captures& path) {
                     return sceneDocument(*catalogue_.scene(path[0]));
                 }),
        {"/v1/scenes/{id}/render.{format}",
         GetAndPost,
         std::bind_front(&Api::render, this),
         {"render", "A picture", {"image/png"}, viewParametersBut({})}},
        {"/v1/scenes/{id}/pick",
         GetAndPost,
         std::bind_front(&Api::pick, this),
         {"pick", "What a pixel shows"}},
        {"/v1/scenes/{id}/tiles/{z}/{x}/{y}.{format}",
         Get,
         std::bind_front(&Api::tile, this),
         {"tile", "A map tile", {"image/png"}, tileParameters()}},
        {"/v1/scenes/{id}/elevation",
         Get,
         std::bind_front(&Api::elevation, this),
         {"elevation", "The ground's height"}},
        {"/v1/scenes/{id}/plants.csv",
         Get,
         std::bind_front(&Api::plants, this, PlantFormat::Csv),
         {"plantsCsv", "Trees", {"text/csv"}}},
        {"/v1/scenes/{id}/plants.geojson",
         Get,
         std::bind_front(&Api::plants, this, PlantFormat::GeoJson),
         {"plantsGeoJson", "Trees", {"application/geo+json"}}},
        document("/v1/species", "species", "The built-in species",
                 [this](const auto&...) { return speciesListDocument(catalogue_); }),
        {"/v1/species/{name}/render.{format}",
         GetAndPost,
         std::bind_front(&Api::portrait, this),
         {"portrait", "A species alone", {"image/png"}, viewParametersBut({"view"})}},
    };
}

std::shared_ptr<const Scene> Api::editedScene(const std::string& id, Arguments& arguments) const {
    const auto crs = std::ranges::find(arguments, "crs", &Argument::name);
    const std::string code = crs == arguments.end() ? "" : crs->crsCode();
    return withEdits(catalogue_.scene(id), takeArgument(arguments, "edits"), limits_.request.edits, code);
}

HttpResponse Api::render(const HttpRequest& request, const Captures& path) {
    Arguments arguments = argumentsOf(request);
    const auto scene = editedScene(path[0], arguments);
    const FrameFormat format = formatOf(path[1]);
    const Request wanted = requestInFormat(parseRequest(arguments), format);
    return draw(*scene, resolveView(*scene, wanted, limits_.request), format, wanted);
}

HttpResponse Api::pick(const HttpRequest& request, const Captures& path) {
    Arguments arguments = argumentsOf(request);
    const auto scene = editedScene(path[0], arguments);
    const std::optional<Argument> pixel = takeArgument(arguments, "pixel");
    if (!pixel) Argument{"pixel"}.fail("it is missing; give pixel=x,y from the picture's top left");
    const Request wanted = requestInFormat(parseRequest(arguments), FrameFormat::Json);
    const View view = viewOfPixel(resolveView(*scene, wanted, limits_.request), *pixel);
    const Frame frame = worker_.render(*scene, view, Deadline::after(limits_.renderSeconds));
    return jsonAnswer(pickReport({*scene, view, frame, wanted.crs.value_or("")}));
}

HttpResponse Api::portrait(const HttpRequest& request, const Captures& path) {
    const Portrait& plant = catalogue_.portrait(path[0]);
    const FrameFormat format = formatOf(path[1]);
    const Request wanted = requestInFormat(parseRequest(argumentsOf(request)), format);
    return draw(plant.scene(), plant.view(wanted, limits_.request), format, wanted);
}

HttpResponse Api::tile(const HttpRequest& request, const Captures& path) {
    const auto scene = catalogue_.scene(path[0]);
    const std::optional<Tile> address = parseTile(path[1], path[2], path[3]);
    const std::optional<FrameFormat> format = frameFormatNamed(path[4]);
    if (!address || !format || format > FrameFormat::Webp) {
        throw NotFoundError(
            fmt::format("there is no such tile; ask for z/x/y[@2x].png, .jpg or .webp, with z from 0 "
                        "to {}, and x and y from 0 to 2^z - 1",
                        kMaxTileZoom));
    }
    const Request wanted = parseRequest(request.query);
    checkTileRequest(wanted);
    Frame frame{Image(ivec2(address->sidePixels()), u8vec4(0))};
    if (holdsData(*scene, *address)) {
        const Metatile metatile = Metatile::holding(*address);
        frame = worker_.render(*scene, resolveTileView(*scene, metatile, wanted),
                               Deadline::after(limits_.renderSeconds));
        frame.image = metatile.cut(frame.image, *address);
    }
    return {.contentType = mediaType(*format),
            .body = encodeFrame({*scene, View{}, frame}, *format),
            .headers = {{"Server-Timing", serverTiming(frame.stageMilliseconds)}}};
}

HttpResponse Api::elevation(const HttpRequest& request, const Captures& path) {
    const auto scene = catalogue_.scene(path[0]);
    const Position position = parseElevationQuery(request.query);
    const dvec2 ground = Coordinates(*scene, position.crs).locate(position.at, "at");
    return jsonAnswer(elevationDocument(groundHeight(*scene, ground)));
}

HttpResponse Api::plants(PlantFormat format, const HttpRequest& request, const Captures& path) {
    const auto scene = catalogue_.scene(path[0]);
    const PlantQuery query = parsePlantQuery(request.query);
    return {.contentType = format == PlantFormat::Csv ? "text/csv; charset=utf-8" : "application/geo+json",
            .body = plantQueries_.run(
                [&] { return plantFile(*scene, query, format, limits_.request.plantRows); })};
}

HttpResponse Api::draw(const Scene& scene, const View& view, FrameFormat format, const Request& request) {
    Frame frame = worker_.render(scene, view, Deadline::after(limits_.renderSeconds));
    const service::Stopwatch encoding;
    std::string body = encodeFrame({scene, view, frame, request.crs.value_or(""), &request}, format);
    frame.stageMilliseconds["encode"] = encoding.milliseconds();
    return {.contentType = mediaType(format),
            .body = std::move(body),
            .headers = {{"Server-Timing", serverTiming(frame.stageMilliseconds)}}};
}

}  // namespace verdure::http
