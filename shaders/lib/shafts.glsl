// Shafts of light: the shadows that trees cast into the nearby air.
#ifndef VERDURE_SHAFTS_GLSL
#define VERDURE_SHAFTS_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/shadow_maps.glsl"

const int kShaftSteps = 20;

/// How much more of the air before the eye is sunlit than `light.nearAirLight` supposes, from -1 to 1.
/// The first `metres` along `direction` have an optical depth of `depth`, so the nearer air counts for more.
float extraSunlitAir(CameraBlock camera, LightBlock light, ShadowBlock shadows, sampler2DArray cascadeMaps,
                     vec3 direction, float metres, float depth, vec2 chance) {
    depth = max(depth, 1e-2);
    float veil = 1.0 - exp(-depth);
    float sum = 0.0;
    for (int index = 0; index < kShaftSteps; ++index) {
        float share = (float(index) + chance.x) / float(kShaftSteps);
        Sight inAir = sightOf(camera, -log(1.0 - share * veil) / depth * metres * direction);
        Cascade cascade = cascadeAt(shadows, inAir.depthMetres, chance.y);
        float lit = sunlightInMap(shadows, cascadeMaps, cascade, inAir.position, vec2(0.0));
        sum += shareFromMaps(shadows, inAir, 1.0) * (lit - light.nearAirLight);
    }
    return light.shafts * sum / float(kShaftSteps);
}

/// The radiance of a deep mist in sunlight, after one scattering, over that of a white surface facing the
/// sun. This is the phase function of Henyey and Greenstein for an asymmetry of 0.6.
float forwardScattering(float sunCosine) {
    return 0.16 / pow(1.36 - 1.2 * sunCosine, 1.5);
}

#endif
