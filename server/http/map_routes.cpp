#include "server/http/map_routes.hpp"

#include <fmt/core.h>

#include "render/core/text.hpp"
#include "render/output/codec/picture.hpp"
#include "render/output/terrarium.hpp"
#include "render/request/parse.hpp"
#include "render/view/resolve.hpp"
#include "server/http/answers.hpp"
#include "server/http/documents.hpp"
#include "server/tiles/capabilities.hpp"
#include "server/tiles/tileset.hpp"

namespace verdure::http {
namespace {

/// Refuses now what every tile would refuse later, where a map client would hide the reason.
tiles::TileService serviceOf(const Scene& scene, const HttpRequest& request, Arguments conditions) {
    checkTileRequest(parseRequest(conditions));
    if (tiles::TileArea(scene.boundsLonLat).empty()) throw service::NotFoundError(tiles::kBeyondMercator);
    std::erase_if(conditions, [](const Argument& argument) { return argument.name.starts_with('_'); });
    conditions.push_back({"revision", revisionText(scene)});
    if (!request.key.empty()) conditions.push_back({"key", request.key});
    return {scene, request.baseUrl, std::move(conditions)};
}

HttpResponse tileJson(const Scene& scene, const HttpRequest& request) {
    Arguments query = request.query;
    const Argument format = takeArgument(query, "format").value_or(Argument{"format", "png"});
    const Argument scale = takeArgument(query, "scale").value_or(Argument{"scale", "1"});
    return {.contentType = "application/json",
            .body = tiles::tileJson(serviceOf(scene, request, query), tiles::tileExtension(format),
                                    static_cast<int>(scale.integer({1, 2})))};
}

HttpResponse wmts(const Scene& scene, const HttpRequest& request) {
    // Clients such as QGIS add these to whatever URL they are given.
    const std::vector<std::string> protocol{"service", "request", "version", "acceptversions"};
    Arguments query = request.query;
    std::erase_if(query, [&](const Argument& each) { return isAmong(lowerCase(each.name), protocol); });
    return {.contentType = "application/xml",
            .body = tiles::wmtsCapabilities(serviceOf(scene, request, query))};
}

/// Only roads change the ground from year to year.
Request terrainRequestOf(const HttpRequest& request) {
    return parseRequest(checkedArguments(request.query, {"year"}));
}

HttpResponse terrainJson(const Scene& scene, const HttpRequest& request) {
    terrainRequestOf(request);
    return {.contentType = "application/json",
            .body = tiles::terrainTileJson(serviceOf(scene, request, request.query))};
}

HttpResponse terrainTile(service::Service& service, const HttpRequest& request, const Captures& path) {
    const auto scene = service.catalogue.scene(path[0]);
    const std::optional<Tile> tile = parseTile(path[1], path[2], path[3]);
    if (!tile || tile->scale != 1) {
        throw service::NotFoundError(fmt::format(
            "there is no such tile; ask for z/x/y.png, with z from 0 to {}, and x and y from 0 to 2^z - 1",
            kMaxTileZoom));
    }
    const Request wanted = terrainRequestOf(request);
    const auto make = [&](const Deadline& deadline) {
        const auto core = service.cores.enter(deadline);
        return service::Result{encodePng(terrariumTile(*mapInYearOf(scene, wanted), *tile))};
    };
    const std::string kind = fmt::format("terrain {}/{}/{}", tile->zoom, tile->index.x, tile->index.y);
    return answerOnce(service, request,
                      {*scene, identityOf(service, kind, *scene, request.query), "image/png", make});
}

}  // namespace

std::vector<Route> mapRoutes(service::Service& service) {
    const service::Catalogue& catalogue = service.catalogue;
    const auto ofScene = [&catalogue](auto answer) {
        return [&catalogue, answer](const HttpRequest& request, const Captures& path) {
            return answer(*catalogue.scene(path[0]), request);
        };
    };
    std::vector<RouteParameter> choices = tileParameters();
    choices.push_back({"format", "png|jpg|webp", "Of the tiles; png by default"});
    choices.push_back({"scale", "N", "2 for tiles of 512 pixels", ValueShape::Number});
    const RouteParameter year{"year", "YEAR", "Whose roads shape the ground; by default the scene's",
                              ValueShape::Number};
    const std::vector<RouteParameter> ofTerrain{{"z", "N", "The zoom, from 0 to 22", ValueShape::Number},
                                                {"x", "N", "The column, from the west", ValueShape::Number},
                                                {"y", "N", "The row, from the north", ValueShape::Number},
                                                year,
                                                revisionParameter()};
    return {{"/v1/scenes/{id}/terrain/{z}/{x}/{y}.png",
             Methods::Get,
             std::bind_front(terrainTile, std::ref(service)),
             {"terrainTile", "The ground's heights, in the Terrarium encoding", {"image/png"}, ofTerrain}},
            {"/v1/scenes/{id}/terrain.json",
             Methods::Get,
             ofScene(terrainJson),
             {"terrainJson", "TileJSON 3 for those tiles", {"application/json"}, {year}}},
            {"/v1/scenes/{id}/tiles.json",
             Methods::Get,
             ofScene(tileJson),
             {"tileJson", "TileJSON 3, whose tiles keep this query", {"application/json"}, choices}},
            {"/v1/scenes/{id}/wmts.xml",
             Methods::Get,
             ofScene(wmts),
             {"wmts", "WMTS 1.0, whose tiles keep this query", {"application/xml"}, tileParameters()}}};
}

}  // namespace verdure::http
