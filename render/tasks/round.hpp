#pragma once

#include <optional>
#include "render/view/camera.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// One of the passes that a piece of a picture averages.
struct Pass {
    Camera camera;
    ivec2 originPixels;  ///< Of the camera's window, in the whole picture.
    double depthRangeMetres;
    int samplesAcross;
    int index;
    std::optional<double> floorMetres;  ///< For a mirrored camera: nothing below this is drawn.
    int filterAcross = samplesAcross;   ///< Cut-outs are filtered as for this many samples.

    bool isReflection() const { return floorMetres.has_value(); }
};

mat4 clipFromWorld(const Pass& pass);
gpu::CameraBlock cameraBlockOf(const Pass& pass);

}  // namespace verdure
