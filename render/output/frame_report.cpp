#include "render/output/frame_report.hpp"

#include "render/output/json_text.hpp"
#include "render/scene/coordinates.hpp"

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

/// OpenCV's camera axes: x right, y down and z forward.
dmat4 cameraFromWorld(const Camera& camera) {
    const dmat3 rotation = glm::transpose(dmat3(camera.right, -camera.up, camera.forward));
    dmat4 matrix(rotation);
    matrix[3] = dvec4(rotation * -camera.eye, 1);
    return matrix;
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

OrderedJson cameraJson(const Scene& scene, const Camera& camera, const Coordinates& coordinates) {
    const dvec2 position = coordinates.crsFromGround()(dvec2(camera.eye));
    const bool vertical = dvec2(camera.forward) == dvec2(0);
    const dvec2 ahead = vertical ? -camera.forward.z * camera.up : camera.forward;
    return {{"position", {position.x, position.y, camera.eye.z}},
            {"heading", bearingOf(trueNorth(scene, camera.eye), ahead)},
            {"pitch", glm::degrees(std::asin(camera.forward.z))},
            {"projection", camera.orthographic ? "orthographic" : "perspective"},
            {"intrinsics", rowsOf(intrinsics(camera))},
            {"world_crs", scene.ground->crs().name()},
            {"camera_from_world", rowsOf(cameraFromWorld(camera))},
            {"pixel_from_world", rowsOf(pixelFromWorld(camera))}};
}

}  // namespace

std::string frameReport(const Shot& shot) {
    const auto& [scene, view, frame, crs] = shot;
    const Coordinates coordinates(scene, crs);
    return jsonText(
        {{"scene", scene.id},
         {"crs", coordinates.crs().name()},
         {"width", view.camera.sizePixels.x},
         {"height", view.camera.sizePixels.y},
         {"seed", view.seed},
         {"camera", cameraJson(scene, view.camera, coordinates)},
         {"sun", {{"azimuth", view.sun.azimuthDegrees}, {"elevation", view.sun.elevationDegrees}}},
         {"counters", frame.counters}});
}

}  // namespace verdure
