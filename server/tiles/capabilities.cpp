#include "server/tiles/capabilities.hpp"

#include <fmt/core.h>

#include "render/output/codec/json_text.hpp"
#include "server/tiles/tileset.hpp"

namespace verdure::tiles {
namespace {

/// OGC 07-057r7. It has no OperationsMetadata, which would promise requests by key and value.
constexpr std::string_view kCapabilities = R"(<?xml version="1.0" encoding="UTF-8"?>
<Capabilities xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1"
              xmlns:xlink="http://www.w3.org/1999/xlink" version="1.0.0">
  <ows:ServiceIdentification>
    <ows:Title>Verdure</ows:Title>
    <ows:ServiceType>OGC WMTS</ows:ServiceType>
    <ows:ServiceTypeVersion>1.0.0</ows:ServiceTypeVersion>
  </ows:ServiceIdentification>
  <Contents>
    <Layer>
      <ows:Title>{id}</ows:Title>
      <ows:Abstract>{attribution}</ows:Abstract>
      <ows:WGS84BoundingBox>
        <ows:LowerCorner>{west} {south}</ows:LowerCorner>
        <ows:UpperCorner>{east} {north}</ows:UpperCorner>
      </ows:WGS84BoundingBox>
      <ows:Identifier>{id}</ows:Identifier>
      <Style isDefault="true"><ows:Identifier>default</ows:Identifier></Style>
      <Format>image/png</Format>
      <Format>image/jpeg</Format>
      <Format>image/webp</Format>
      <TileMatrixSetLink><TileMatrixSet>WebMercatorQuad</TileMatrixSet></TileMatrixSetLink>
      <ResourceURL resourceType="tile" format="image/png" template="{tile}.png?{query}"/>
      <ResourceURL resourceType="tile" format="image/jpeg" template="{tile}.jpg?{query}"/>
      <ResourceURL resourceType="tile" format="image/webp" template="{tile}.webp?{query}"/>
    </Layer>
    <TileMatrixSet>
      <ows:Identifier>WebMercatorQuad</ows:Identifier>
      <ows:SupportedCRS>urn:ogc:def:crs:EPSG::3857</ows:SupportedCRS>
      <WellKnownScaleSet>urn:ogc:def:wkss:OGC:1.0:GoogleMapsCompatible</WellKnownScaleSet>{matrices}
    </TileMatrixSet>
  </Contents>
  <ServiceMetadataURL xlink:href="{scene}/wmts.xml?{query}"/>
</Capabilities>
)";

constexpr std::string_view kTileMatrix = R"(
      <TileMatrix>
        <ows:Identifier>{zoom}</ows:Identifier>
        <ScaleDenominator>{scale}</ScaleDenominator>
        <TopLeftCorner>-{half} {half}</TopLeftCorner>
        <TileWidth>{pixels}</TileWidth>
        <TileHeight>{pixels}</TileHeight>
        <MatrixWidth>{across}</MatrixWidth>
        <MatrixHeight>{across}</MatrixHeight>
      </TileMatrix>)";

/// For a segment of a path, or a value in a query. Times and lists stay readable.
std::string percentEncoded(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain =
            std::isalnum(byte) != 0 || std::string_view("-._~:,").find(letter) != std::string::npos;
        encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string sceneUrl(const TileService& service) {
    return fmt::format("{}/v1/scenes/{}", service.baseUrl, percentEncoded(service.scene.id));
}

std::string queryText(const Arguments& query) {
    std::string text;
    for (const auto& [name, value] : query)
        text += fmt::format("{}{}={}", text.empty() ? "" : "&", percentEncoded(name), percentEncoded(value));
    return text;
}

std::string tileMatrices() {
    constexpr double kStandardPixelMetres = 0.00028;  // What WMTS counts its scales by.
    std::string all;
    for (int zoom = 0; zoom <= kMaxTileZoom; ++zoom) {
        const double pixelMetres = std::ldexp(kEquatorMetres / kTilePixels, -zoom);
        all += fmt::format(kTileMatrix, fmt::arg("zoom", zoom),
                           fmt::arg("scale", pixelMetres / kStandardPixelMetres),
                           fmt::arg("half", kEquatorMetres / 2), fmt::arg("pixels", kTilePixels),
                           fmt::arg("across", 1 << zoom));
    }
    return all;
}

/// `path` follows the scene's URL.
OrderedJson tileJsonOf(const TileService& service, const std::string& path, int maxZoom) {
    const TileArea area(service.scene.boundsLonLat);
    const Box2 bounds = area.bounds();
    return {{"tilejson", "3.0.0"},
            {"name", service.scene.id},
            {"attribution", attributionHtml(service.scene)},
            {"scheme", "xyz"},
            {"tiles", OrderedJson::array(
                          {fmt::format("{}/{}?{}", sceneUrl(service), path, queryText(service.query))})},
            {"minzoom", 0},
            {"maxzoom", maxZoom},
            {"bounds", {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}},
            {"center", {area.centre().x, area.centre().y, std::min(area.fittingZoom(), maxZoom)}}};
}

}  // namespace

std::string tileJson(const TileService& service, const std::string& extension, int scale) {
    return jsonText(
        tileJsonOf(service, fmt::format("tiles/{{z}}/{{x}}/{{y}}{}.{}", scale == 2 ? "@2x" : "", extension),
                   kMaxTileZoom));
}

std::string terrainTileJson(const TileService& service) {
    constexpr int kFinestUsefulZoom = 18;  // Its pixels are about half a metre wide.
    OrderedJson json = tileJsonOf(service, "terrain/{z}/{x}/{y}.png", kFinestUsefulZoom);
    json.update({{"encoding", "terrarium"}, {"tileSize", kTilePixels}});
    return jsonText(json);
}

std::string wmtsCapabilities(const TileService& service) {
    const Box2 bounds = TileArea(service.scene.boundsLonLat).bounds();
    const std::string scene = markupEscaped(sceneUrl(service));
    return fmt::format(
        kCapabilities, fmt::arg("id", markupEscaped(service.scene.id)),
        fmt::arg("attribution", markupEscaped(service.scene.file.attribution)),
        fmt::arg("west", bounds.min.x), fmt::arg("south", bounds.min.y), fmt::arg("east", bounds.max.x),
        fmt::arg("north", bounds.max.y), fmt::arg("scene", scene),
        fmt::arg("tile", scene + "/tiles/{TileMatrix}/{TileCol}/{TileRow}"),
        fmt::arg("query", markupEscaped(queryText(service.query))), fmt::arg("matrices", tileMatrices()));
}

}  // namespace verdure::tiles
