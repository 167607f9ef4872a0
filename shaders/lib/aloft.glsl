// The air and the light for an eye high over a  No table of the eye's could hold them, since the sun
// stands differently over each place, so every pixel marches through the atmosphere.
#ifndef VERDURE_ALOFT_GLSL
#define VERDURE_ALOFT_GLSL

#include "shaders/atmosphere.h"
#include "shaders/blocks.h"
#include "shaders/lib/air.glsl"
#include "shaders/lib/camera.glsl"
#include "shaders/lib/math.glsl"

const int kAloftSteps = 12;

/// The ground's altitude is known better than its mesh lies. That of a plant is not.
const float kUnknownAltitude = -1e9;

vec3 inSunTable(sampler2DArray bySunHeight, int layer, float sunZenithCosine, float down) {
    const vec2 kSize = vec2(kSunHeights, kAtmosphereRows);
    vec2 at = (vec2(placeOfSunHeight(sunZenithCosine), down) * (kSize - 1.0) + 0.5) / kSize;
    return textureLod(bySunHeight, vec3(at, layer), 0.0).rgb;
}

/// Gives `light` the sun and sky of an altitude, for the sun's direction that it already has.
LightBlock lightAloft(sampler2DArray bySunHeight, LightBlock light, float floorMetres, float altitudeMetres) {
    const float kRow = 1.0 / float(kAtmosphereRows - 1);
    light.sun = inSunTable(bySunHeight, kSunlightLayer, light.toSun.z,
                           placeOfAltitude(altitudeMetres + 100.0, floorMetres));
    vec3 sunwards = inSunTable(bySunHeight, kAmbientLayer, light.toSun.z, 0.0);
    vec2 bearing = light.toSun.xy / max(length(light.toSun.xy), 1e-4);
    light.ambient[0].rgb = bearing.x * sunwards;
    light.ambient[1].rgb = bearing.y * sunwards;
    light.ambient[2].rgb = inSunTable(bySunHeight, kAmbientLayer, light.toSun.z, 2.0 * kRow);
    light.ambient[3].rgb = inSunTable(bySunHeight, kAmbientLayer, light.toSun.z, 3.0 * kRow);
    return light;
}

/// A ray by its lowest point, which keeps its digits however far away the eye is.
struct Chord {
    vec3 lowest;  ///< From the globe's centre.
    vec3 direction;
    vec2 ends;  ///< Metres from that point.
    float seaRadiusMetres;
};

Chord chordThroughAir(CameraBlock camera, Sight sight, float floorMetres, float seenAltitudeMetres,
                      bool toSky) {
    vec3 direction = -sight.toViewer;
    vec3 fromCentre = sight.position + vec3(0.0, 0.0, kEarthRadiusMetres + camera.altitudeMetres);
    float along = dot(fromCentre, direction);
    vec3 lowest = fromCentre - along * direction;
    float sea =
        seenAltitudeMetres == kUnknownAltitude ? kEarthRadiusMetres : length(fromCentre) - seenAltitudeMetres;
    float top = sea + kAtmosphereTopMetres;
    float reach = sqrt(max((top - length(lowest)) * (top + length(lowest)), 0.0));
    float below = sea + floorMetres - length(lowest);
    float toFloor = below > 0.0 && along < 0.0 ? -sqrt(below * (2.0 * length(lowest) + below)) : reach;
    return Chord(lowest, direction,
                 clamp(vec2(along - sight.distanceMetres, toSky ? toFloor : along), -reach, reach), sea);
}

/// Steps are shortest where the air is thickest.
Air airAloft(CameraBlock camera, sampler2DArray bySunHeight, vec3 toSun, float floorMetres,
             float hazePerMetre, Sight sight, float seenAltitudeMetres, bool toSky) {
    Chord chord = chordThroughAir(camera, sight, floorMetres, seenAltitudeMetres, toSky);
    float thickest = clamp(0.0, chord.ends.x, chord.ends.y);
    vec2 roots = sign(chord.ends - thickest) * sqrt(abs(chord.ends - thickest));
    vec2 phases = phasesAt(dot(chord.direction, toSun));
    Air air = Air(vec3(0.0), vec3(1.0));
    float reached = chord.ends.x - thickest;
    for (int index = 1; index <= kAloftSteps; ++index) {
        float root = mix(roots.x, roots.y, float(index) / float(kAloftSteps));
        float next = root * abs(root);
        vec3 point = chord.lowest + (thickest + 0.5 * (reached + next)) * chord.direction;
        float radius = length(point);
        float altitude = max(radius - chord.seaRadiusMetres, floorMetres);
        float cosine = dot(point, toSun) / radius;
        float down = placeOfAltitude(altitude, floorMetres);
        Medium medium = mediumAt(altitude, floorMetres, hazePerMetre);
        vec3 scattered = inSunTable(bySunHeight, kSunlightLayer, cosine, down) *
                             (medium.air * phases.x + medium.haze * phases.y) +
                         inSunTable(bySunHeight, kDiffuseLayer, cosine, down) * (medium.air + medium.haze);
        vec3 kept = exp(-medium.extinction * (next - reached));
        air.inscatter += kPi * air.transmittance * (1.0 - kept) * scattered / medium.extinction;
        air.transmittance *= kept;
        reached = next;
    }
    return air;
}

#endif
