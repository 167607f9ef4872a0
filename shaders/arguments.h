// What single compute passes are told, for C++ and GLSL alike. Each is bound at kArgumentBlock.
//
// These could have been plain uniforms, but Zink (Mesa 22.3) compiles those into a compute shader and may
// then run it with the values that another program had. Casters were then culled as splats, and cast no
// shadows.
#ifndef VERDURE_ARGUMENTS_H
#define VERDURE_ARGUMENTS_H

#include "shaders/bindings.h"

#ifdef __cplusplus
namespace verdure::gpu {
#endif

/// For a pass that needs one number, such as how many things it works on.
struct NumberArgument {
    uint number;
    uint unused;
    vec2 unused2;
};

struct CardCullArguments {
    uint splats;     ///< 1 to list splats, and 0 to list cards.
    uint splatFlag;  ///< The flag that marks a splat. If it is 0, all the plants are of the wanted kind.
    vec2 unused;
};

struct ShadowMergeArguments {
    int layer;
    int sideTexels;
    uint hasMeshes;  ///< 0 if the layer that meshes are drawn into was left as it was.
    uint unused;
};

struct MeshSortArguments {
    uint entries;
    uint models;
    vec2 unused;
};

struct DevelopArguments {
    vec4 background;
    float unused;
    float compression;  ///< See render/frame/metering.hpp.
    float exposure;
    float rounds;
};

#ifdef __cplusplus
}  // namespace verdure::gpu
#endif

#endif
