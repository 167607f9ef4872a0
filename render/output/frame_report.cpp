#include "render/output/frame_report.hpp"

#include <fmt/format.h>

#include "render/geo/globe.hpp"
#include "render/output/alteration.hpp"
#include "render/output/canopy_report.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/output/export/plant_table.hpp"
#include "render/output/seen_plants.hpp"
#include "render/output/stated_camera.hpp"
#include "render/plants/plant_producer.hpp"
#include "render/request/parameters.hpp"
#include "render/scene/coordinates.hpp"
#include "render/view/lens.hpp"
#include "render/view/panorama.hpp"

namespace verdure {
namespace {

template <int Columns, int Rows>
OrderedJson rowsOf(const glm::mat<Columns, Rows, double>& matrix) {
    OrderedJson rows;
    for (int row = 0; row < Rows; ++row) {
        for (int column = 0; column < Columns; ++column) rows[row].push_back(matrix[column][row]);
    }
    return rows;
}

/// OpenCV's pixels have their centres at whole coordinates.
dmat3 intrinsics(const Camera& camera) {
    return {dvec3(camera.pixelScale, 0, 0), dvec3(0, camera.pixelScale, 0),
            dvec3(camera.principalPoint - 0.5, 1)};
}

glm::dmat4x3 pixelFromWorld(const Camera& camera) {
    glm::dmat4x3 projection(1);
    if (camera.orthographic) std::swap(projection[2], projection[3]);  // Divides by 1 in place of depth.
    return intrinsics(camera) * projection * cameraFromWorld(camera);
}

/// Takes a point of the world to the caller's x and y, and metres above the sea.
OrderedJson positionJson(const View& view, const Coordinates& coordinates, const dvec3& world) {
    const dvec3 place = view.surface->groundOf(world);
    const dvec2 position = coordinates.crsFromGround()(dvec2(place));
    return {position.x, position.y, place.z};
}

std::string statedWorldCrs(const Scene& scene, const View& view, dvec2 ground) {
    if (view.surface->curvature() == 0) return scene.ground->crs().name();
    const dvec2 lonLat = scene.ground->lonLatFromGround(ground);
    return fmt::format("+proj=topocentric +lon_0={:.9f} +lat_0={:.9f} +R={}", lonLat.x, lonLat.y,
                       kEarthRadiusMetres);
}

/// No matrix can describe a panorama's lens, so its angles do.
OrderedJson lensJson(const Panorama& panorama) {
    const dvec2 degrees = glm::round(1e9 * glm::degrees(panorama.fieldRadians)) / 1e9;
    return {{"projection", projectionNames().at(static_cast<size_t>(panorama.projection))},
            {"intrinsics", nullptr},
            {"pixel_from_world", nullptr},
            {"hfov", degrees.x},
            {"fov", degrees.y}};
}

OrderedJson cameraJson(const Scene& scene, const View& view, const Coordinates& coordinates) {
    const dvec2 ground = view.surface->groundOf(view.camera.eye);
    const dvec2 north = inWorld(*view.surface, ground, scene.ground->trueNorthAt(ground));
    const bool hasHeadingAtTop = isUpwardFisheye(view) && dvec2(view.camera.forward) == dvec2(0);
    const dvec2 ahead = hasHeadingAtTop ? dvec2(view.camera.up) : aheadOf(view.camera);
    const Camera camera = cameraInStatedWorld(scene, view, view);
    OrderedJson json{{"position", positionJson(view, coordinates, view.camera.eye)},
                     {"heading", bearingOf(north, ahead)},
                     {"pitch", glm::degrees(std::asin(camera.forward.z))},
                     {"projection", camera.orthographic ? "orthographic" : "perspective"},
                     {"intrinsics", rowsOf(intrinsics(camera))},
                     {"world_crs", statedWorldCrs(scene, view, ground)},
                     {"camera_from_world", rowsOf(cameraFromWorld(camera))},
                     {"pixel_from_world", rowsOf(pixelFromWorld(camera))}};
    if (view.panorama) json.update(lensJson(*view.panorama));
    return json;
}

}  // namespace

std::string frameReport(const Shot& shot) {
    const auto& [scene, view, frame, crs, request] = shot;
    const Coordinates coordinates(scene, crs);
    OrderedJson report{
        {"scene", scene.id},
        {"crs", coordinates.crs().name()},
        {"width", view.camera.sizePixels.x},
        {"height", view.camera.sizePixels.y},
        {"seed", view.seed},
        {"year", scene.year},
        {"camera", cameraJson(scene, view, coordinates)},
        {"sun",
         {{"azimuth", view.sun.azimuthDegrees},
          {"elevation", view.sun.elevationDegrees},
          {"irradiance", {frame.sunIrradiance.r, frame.sunIrradiance.g, frame.sunIrradiance.b}}}},
        {"metered_stops", frame.meteredStops},
        {"classes", classesJson()},
        {"counters", frame.counters}};
    if (view.measuresAlteration) report["alteration"] = alterationJson(shot);
    if (isUpwardFisheye(view)) report["canopy"] = canopyJson(view, frame.labels.classes);
    report["plants"] = OrderedJson::array();
    std::string text = jsonText(report);
    // A hundred thousand trees would take ten times the memory as one document.
    std::vector<std::string> lines(frame.labels.plants.size());
    describeSeenPlants(shot, 1,
                       [&](size_t index, const OrderedJson& plant) { lines[index] = jsonLine(plant); });
    if (!lines.empty())
        text.insert(text.rfind(']'), fmt::format("\n    {}\n  ", fmt::join(lines, ",\n    ")));
    return text;
}

OrderedJson classesJson() {
    OrderedJson classes;
    for (size_t value = 0; value < kClassNames.size(); ++value)
        classes[std::string(kClassNames.at(value))] = value;
    return classes;
}

View viewOfPixel(View whole, const Argument& pixel) {
    const std::vector<double> at = pixel.numbers(2, 2, "x,y");
    const ivec2 size = whole.camera.sizePixels;
    if (at[0] < 0 || at[1] < 0 || at[0] >= size.x || at[1] >= size.y)
        pixel.failExpecting(fmt::format("x from 0 to {} and y from 0 to {}", size.x - 1, size.y - 1));
    whole.measuresAlteration = false;
    whole.layers = {Layer::Depth, Layer::Class, Layer::Instance};
    return narrowedToPixel(std::move(whole), ivec2(at[0], at[1]));
}

std::string pickReport(const Shot& shot) {
    const Coordinates coordinates(shot.scene, shot.crs);
    const Labels& labels = shot.frame.labels;
    const PixelClass shown = labels.classes.at(0, 0);
    OrderedJson report{{"crs", coordinates.crs().name()},
                       {"position", nullptr},
                       {"depth", nullptr},
                       {"class", kClassNames.at(static_cast<size_t>(shown))},
                       {"plant", nullptr}};
    if (shown == PixelClass::Sky) return jsonText(report);
    const dvec3 world = worldAt(shot.view, {0, 0}, labels.depthsMetres.at(0, 0));
    report["position"] = positionJson(shot.view, coordinates, world);
    report["depth"] = labels.depthsMetres.at(0, 0);
    for (const SeenPlant& seen : labels.plants) {
        const auto plants = plantsInTileOrder(Placement(shot.scene, shot.view.seed), seen.layer, seen.quad,
                                              seen.withOvertopped);
        report["plant"] = plantFields(shot.scene, coordinates, plants.at(seen.inTile).plant);
    }
    return jsonText(report);
}

}  // namespace verdure
