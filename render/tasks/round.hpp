#pragma once

#include <optional>
#include "render/view/camera.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// A piece of a picture is the mean of several rounds. Each runs the passes with its samples moved a little.
struct Round {
    Camera camera;
    ivec2 originPixels;  ///< Of the camera's window, in the whole picture.
    double depthRangeMetres;
    int samplesAcross;
    int index;
    std::optional<double> floorMetres;  ///< For a mirrored camera: nothing below this is drawn.
    int filterAcross = samplesAcross;   ///< Cut-outs are filtered as for this many samples.

    bool isReflection() const { return floorMetres.has_value(); }
};

mat4 clipFromWorld(const Round& round);
gpu::CameraBlock cameraBlockOf(const Round& round);

}  // namespace verdure
