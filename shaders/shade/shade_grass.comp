#version 450
#extension GL_GOOGLE_include_directive : require
// variants: LLVMPIPE

#include "shaders/blocks.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/clumps.glsl"
#include "shaders/lib/ground_light.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/lib/meadow.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/records.h"

const uint kMaterial = kGrass;
#include "shaders/frame/shade_pixel.glsl"

layout(binding = kClumpAlbedoUnit) uniform sampler2DArray albedos;

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

/// Blades differ, some are straw, and all pale towards the tip.
vec3 bladeAlbedo(vec3 mean, vec4 own, float fromTip) {
    vec3 green = mean * (0.7 + 0.55 * own.x) * (1.0 + (0.45 - fromTip) * vec3(0.45, 0.2, 0.0));
    return own.y > 0.9 ? luminance(mean) * vec3(2.3, 1.85, 0.95) : green;
}

/// Blades shade each other in flecks, more so towards the root. The mean is about 1.
float sunflecks(vec3 offset, vec2 chance, float rise, float pixelsPerMetre) {
    vec2 at = (offset * mat3(shadows.right, shadows.up, light.toSun)).xy * vec2(1.0, 0.45) + chance;
    float noise = noiseAt(grains, at, vec2(1.0, 0.0), 1.0, 0.7 / pixelsPerMetre).z;
    return 1.0 + clamp(noise * mix(1.5, 0.45, rise), -0.92, 0.92);
}

Shading shade(Sample point) {
    ClumpInstance clump = clumpAt(ownerOf(point.identity));
    vec2 uv = uvOf(point.identity);
    vec4 turf = unpackHalves(clump.colours.xy);
    bool isBlade = extraOf(point.identity) == kBladeTexture;
    vec4 own =
        unpackUnorm4x8(mixBits(clump.shape.x + 977u * uint(uv.x * float(isBlade ? kBladesPerClump : 1u))));
    vec4 texel = textureLod(albedos, vec3(uv, extraOf(point.identity)), mipOf(point.identity));
    vec3 painted = texel.rgb * texel.rgb;
    vec3 albedo =
        isBlade ? bladeAlbedo(unpackHalves(clump.colours.zw).rgb, own, uv.y)
                : mix(inSeason(land, turf.rgb, vec4(painted, 0.0)), turf.rgb * painted / kClumpGrey, texel.a);

    vec4 blade = unpackHalves(clump.colours.zw);
    vec4 lit = unpackHalves(clump.lights.xy);
    vec3 offset = point.sight.position - clump.foot;
    float rise = smoothstep(-0.1, 1.0, offset.z / max(blade.a, 1e-3));
    // From above, more of the dark roots show, so the mean that the light is measured against is lower.
    float overMean =
        lightInSward(lit.a, rise) * (1.0 + kGainFromAbove * sqrt(saturate(point.sight.toViewer.z)));
    float open = mix(1.0, overMean, turf.a);
    float facing =
        mix(1.0, 0.45 + 1.7 * abs(sin(6.0 * own.z + 2.0 * uv.y)) * own.w, isBlade ? 1.0 : 0.5 * turf.a);
    float flecks = sunflecks(offset, unpackUnorm4x8(clump.shape.x).xy, rise, point.sight.pixelsPerMetre);
    // Taps that turned from pixel to pixel would weave a pattern into sunflecks, so only a pixel's samples
    // differ.
    ivec2 inPixel = point.at % camera.samplesAcross;
    float turn = 0.25 * float(inPixel.x + 2 * inPixel.y) + 0.618034 * float(camera.roundIndex);
    vec3 direct = lit.rgb * facing * flecks *
                  sunlightPastCrowns(land, shadows, cascadeMaps, point.sight, point.sight.toViewer,
                                     vec2(turn, point.chance.y), 2);
    float gain =
        gainFromProminence(camera, shareOfProminenceOnGround(point.sight.pixelsPerMetre) *
                                       prominenceOfBlade(prominenceAt(point, 1), point.sight.toViewer));
    return Shading(gain * albedo * open * (direct + unpackHalves(clump.lights.zw).rgb) / light.exposure, 0.0,
                   1.0);
}
