#include "render/view/tile_view.hpp"

#include <charconv>

#include "render/request/overlay.hpp"
#include "render/request/parse.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/pose.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

/// Trees and their shadows are true to size at this latitude. It is stepped, so that neighbours share it.
double trueLatitudeDegrees(const Scene& scene, dvec2 lonLat) {
    constexpr double kStepDegrees = 0.25;
    return scene.ground->rulingLatitudeDegrees(kStepDegrees * glm::round(lonLat / kStepDegrees));
}

View unaimedViewOfFlatMap(std::shared_ptr<const Surface> surface, const Scene& scene,
                          const Request& request) {
    View view = unaimedViewOn(std::move(surface), scene, request, dvec2(0));
    view.camera.eye.z = clearAltitudeMetres(scene, dvec2(0));
    return view;
}

/// Only the season and the region are those of the tile's own place.
View unaimedViewOfPlanetMap(std::shared_ptr<const Surface> surface, const Scene& scene,
                            const Request& request, dvec2 lonLat) {
    const GroundSpace& ground = *scene.ground;
    View view =
        unaimedViewOn(std::move(surface), scene, request, ground.groundFromLonLat(ground.centreLonLat()));
    const View own = unaimedViewAt(scene, request, ground.groundFromLonLat(lonLat));
    view.focus = own.focus;
    view.season = own.season;
    view.snow = own.snow;
    view.camera.eye.z = kElevationRange.high;
    return view;
}

std::optional<int> indexBelow(std::string_view text, int limit) {
    int index = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
    if (error != std::errc() || end != text.end() || index < 0 || index >= limit) return std::nullopt;
    return index;
}

}  // namespace

Box2 mercatorBounds(const Tile& tile, int tilesAcross) {
    const double side = std::ldexp(kEquatorMetres, -tile.zoom);
    const dvec2 southWest(tile.index.x * side - kEquatorMetres / 2,
                          kEquatorMetres / 2 - (tile.index.y + tilesAcross) * side);
    return {southWest, southWest + side * tilesAcross};
}

Metatile Metatile::holding(const Tile& tile) {
    const int across = std::min(4 / tile.scale, 1 << tile.zoom);
    return {{tile.zoom, tile.index / across * across, tile.scale}, across};
}

std::vector<Tile> Metatile::tiles() const {
    std::vector<Tile> all;
    for (int y = 0; y < tilesAcross; ++y) {
        for (int x = 0; x < tilesAcross; ++x)
            all.push_back({first.zoom, first.index + ivec2(x, y), first.scale});
    }
    return all;
}

Image Metatile::cut(const Image& picture, const Tile& tile) const {
    const ivec2 origin = (tile.index - first.index) * tile.sidePixels();
    Image part{ivec2(tile.sidePixels())};
    for (int y = 0; y < part.height(); ++y)
        std::copy_n(&picture.at(origin.x, origin.y + y), part.width(), &part.at(0, y));
    return part;
}

std::optional<Tile> parseTile(std::string_view zoom, std::string_view column, std::string_view row) {
    constexpr std::string_view kDoubled = "@2x";
    const bool doubled = row.ends_with(kDoubled);
    if (doubled) row.remove_suffix(kDoubled.size());
    const std::optional<int> level = indexBelow(zoom, kMaxTileZoom + 1);
    if (!level) return std::nullopt;
    const std::optional<int> x = indexBelow(column, 1 << *level);
    const std::optional<int> y = indexBelow(row, 1 << *level);
    if (!x || !y) return std::nullopt;
    return Tile{*level, {*x, *y}, doubled ? 2 : 1};
}

bool holdsData(const Scene& scene, const Tile& tile) {
    if (scene.planet) return true;
    const Box2 mercator = mercatorBounds(tile);
    const Box2 lonLat{MercatorSurface::lonLatFromMercator(mercator.min),
                      MercatorSurface::lonLatFromMercator(mercator.max)};
    const dvec2 turns(360 * std::round((scene.boundsLonLat.centre().x - lonLat.centre().x) / 360), 0);
    if (!scene.boundsLonLat.overlaps({lonLat.min + turns, lonLat.max + turns})) return false;
    // Mercator's units are never shorter than metres, so no corner is further than this from the middle.
    const double reachMetres = glm::length(mercator.size()) / 2;
    if (reachMetres > glm::length(scene.boundsGround.size())) return true;
    const dvec2 middle =
        scene.ground->groundFromLonLat(MercatorSurface::lonLatFromMercator(mercator.centre()));
    return metresOutsideData(scene, {&middle, 1}, 0).front() < 1.5 * reachMetres;
}

void checkTileRequest(const Request& request) {
    for (const ParameterGroup group : {ParameterGroup::Camera, ParameterGroup::Lens, ParameterGroup::Size}) {
        refuseGroup(request, group, "it does not apply to tiles, whose address sets their camera and size");
    }
    refuseGroup(request, ParameterGroup::Animation, "tiles are not animated");
    refusePortraitParameters(request);
    if (request.landform) Argument{"landform"}.fail("it applies only to the report of a picture");
    if (request.metering == Metering::Auto)
        Argument{"metering"}.fail("tiles must match each other, so their exposure is fixed");
    if (request.layers || request.layer > Layer::Cover) {
        Argument{request.layers ? "layers" : "layer"}.fail(
            "tiles hold no labels or radiance; ask for an orthographic render.tif");
    }
}

View resolveTileView(const Scene& scene, const Metatile& metatile, const Request& request) {
    checkTileRequest(request);
    const Box2 mercator = mercatorBounds(metatile.first, metatile.tilesAcross);
    const int sidePixels = metatile.first.sidePixels() * metatile.tilesAcross;

    // One sun and one altitude for all tiles keep shadows and haze the same across borders and zooms.
    const dvec2 lonLat = MercatorSurface::lonLatFromMercator(mercator.centre());
    const auto surface = std::make_shared<MercatorSurface>(scene.ground, trueLatitudeDegrees(scene, lonLat));
    const Request whole = overlay(scene.file.defaults, request);
    View view = scene.planet ? unaimedViewOfPlanetMap(surface, scene, whole, lonLat)
                             : unaimedViewOfFlatMap(surface, scene, whole);
    view.clipToData = true;
    view.camera = {.eye = {surface->worldFromMercator(mercator.centre()), view.camera.eye.z},
                   .up = {0, 1, 0},
                   .forward = {0, 0, -1},
                   .orthographic = true,
                   .pixelScale = sidePixels / (mercator.size().x * surface->metresPerMercatorUnit()),
                   .sizePixels = ivec2(sidePixels),
                   .principalPoint = dvec2(sidePixels / 2.0)};
    return view;
}

}  // namespace verdure
