#include "server/http/map_routes.hpp"

#include "render/core/text.hpp"
#include "render/request/parse.hpp"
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

}  // namespace

std::vector<Route> mapRoutes(const service::Catalogue& catalogue) {
    const auto ofScene = [&catalogue](auto answer) {
        return [&catalogue, answer](const HttpRequest& request, const Captures& path) {
            return answer(*catalogue.scene(path[0]), request);
        };
    };
    std::vector<RouteParameter> choices = tileParameters();
    choices.push_back({"format", "png|jpg|webp", "Of the tiles; png by default"});
    choices.push_back({"scale", "N", "2 for tiles of 512 pixels", ValueShape::Number});
    return {{"/v1/scenes/{id}/tiles.json",
             Methods::Get,
             ofScene(tileJson),
             {"tileJson", "TileJSON 3, whose tiles keep this query", {"application/json"}, choices}},
            {"/v1/scenes/{id}/wmts.xml",
             Methods::Get,
             ofScene(wmts),
             {"wmts", "WMTS 1.0, whose tiles keep this query", {"application/xml"}, tileParameters()}}};
}

}  // namespace verdure::http
