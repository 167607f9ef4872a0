#include "render/output/stated_camera.hpp"

#include "render/scene/coordinates.hpp"

namespace verdure {

Camera cameraInStatedWorld(const Scene& scene, const View& view, const View& reference) {
    Camera camera = view.camera;
    if (view.surface->curvature() == 0) return camera;
    const Surface& world = *reference.surface;
    const dvec2 origin = world.groundOf(reference.camera.eye);
    const dvec2 north = inWorld(world, origin, scene.ground->trueNorthAt(origin));
    const dmat3 statedFromWorld =
        glm::transpose(dmat3(dvec3(north.y, -north.x, 0), dvec3(north, 0), dvec3(0, 0, 1)));
    if (&view != &reference) {
        const dvec3 place = view.surface->groundOf(camera.eye);
        const dmat3 turn = world.frameAt(place) * glm::inverse(view.surface->frameAt(place));
        camera.eye = world.worldOf(place, place.z);
        for (dvec3* axis : {&camera.right, &camera.up, &camera.forward}) *axis = glm::normalize(turn * *axis);
    }
    camera.eye -= dvec3(dvec2(reference.camera.eye), 0);
    for (dvec3* vector : {&camera.eye, &camera.right, &camera.up, &camera.forward})
        *vector = statedFromWorld * *vector;
    return camera;
}

dmat4 cameraFromWorld(const Camera& camera) {
    const dmat3 rotation = glm::transpose(dmat3(camera.right, -camera.up, camera.forward));
    dmat4 matrix(rotation);
    matrix[3] = dvec4(rotation * -camera.eye, 1);
    return matrix;
}

}  // namespace verdure
