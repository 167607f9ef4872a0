// The strip of ground beside water.
#ifndef VERDURE_SHORE_GLSL
#define VERDURE_SHORE_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/grain.glsl"
#include "shaders/lib/ground_material.glsl"
#include "shaders/lib/math.glsl"

/// The strand is gravel in some reaches and mud in others. It is dark where waves have wet it, and it ends in
/// a low bank of bare earth. `riseMetres` is the height above the water.
Ground onShore(LandBlock land, GroundBlock materials, Ground ground, Grain grain, float riseMetres) {
    // The tiles of far ground cannot hold so narrow a strip, and snow covers it.
    float shown = saturate(3.0 - grain.footprintMetres) * (1.0 - saturate(2.0 * land.snow));
    float rise = riseMetres /
                 clamp(1.0 + 0.3 * grain.middle.x + 0.12 * grain.fine.y + 0.3 * grain.tussocks.z, 0.4, 1.8);
    Ground earth = soil(land, materials, grain);
    Ground mud = Ground(0.8 * earth.albedo, 0.3 * earth.tilt, 0.0);
    float muddy = smoothstep(-0.3, 0.3, grain.vast.z + 0.6 * grain.middle.w - 1.5 * grain.rubble.z);
    ground = blend(ground, mud, shown * muddy * (1.0 - smoothstep(0.18, 0.26, rise)));
    float bank =
        smoothstep(0.2, 0.23, rise) * (1.0 - smoothstep(0.28, 0.31, rise)) * saturate(0.6 + grain.middle.y);
    ground = blend(ground, Ground(0.45 * earth.albedo, earth.tilt, 0.0), shown * bank);
    ground.albedo *= mix(0.42, 1.0, smoothstep(0.07, 0.15, rise));
    return ground;
}

#endif
