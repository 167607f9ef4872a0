// The air and the light for an eye high over a globe. No table of the eye's could hold them, since the sun
// stands differently over each place, so every pixel marches through the atmosphere.
#ifndef VERDURE_ALOFT_GLSL
#define VERDURE_ALOFT_GLSL

#include "shaders/atmosphere.h"
#include "shaders/lib/air.glsl"
#include "shaders/lib/camera.glsl"

#ifdef ALOFT
layout(binding = kSunHeightUnit) uniform sampler2DArray bySunHeight;

const int kAloftSteps = 12;

/// Of the ground being shaded, which is known better than its mesh lies; unknown for plants.
const float kUnknownAltitude = -1e9;
float shadedAltitudeMetres = kUnknownAltitude;

vec3 inSunTable(int layer, float sunZenithCosine, float down) {
    const vec2 kSize = vec2(kSunHeights, kAtmosphereRows);
    vec2 at = (vec2(placeOfSunHeight(sunZenithCosine), down) * (kSize - 1.0) + 0.5) / kSize;
    return textureLod(bySunHeight, vec3(at, layer), 0.0).rgb;
}

#ifdef GLOBE
/// For the sun's direction that `light` already has.
void takeLightAt(float altitudeMetres) {
    const float kRow = 1.0 / float(kAtmosphereRows - 1);
    shadedAltitudeMetres = altitudeMetres;
    light.sun =
        inSunTable(kSunlightLayer, light.toSun.z, placeOfAltitude(altitudeMetres + 100.0, globe.floorMetres));
    vec3 sunwards = inSunTable(kAmbientLayer, light.toSun.z, 0.0);
    vec2 bearing = light.toSun.xy / max(length(light.toSun.xy), 1e-4);
    light.ambient[0].rgb = bearing.x * sunwards;
    light.ambient[1].rgb = bearing.y * sunwards;
    light.ambient[2].rgb = inSunTable(kAmbientLayer, light.toSun.z, 2.0 * kRow);
    light.ambient[3].rgb = inSunTable(kAmbientLayer, light.toSun.z, 3.0 * kRow);
}
#endif

/// A ray by its lowest point, which keeps its digits however far away the eye is.
struct Chord {
    vec3 lowest;  ///< From the globe's centre.
    vec3 direction;
    vec2 ends;  ///< Metres from that point.
    float seaRadiusMetres;
};

Chord chordThroughAir(Sight sight, bool toSky) {
    vec3 direction = -sight.toViewer;
    vec3 fromCentre = sight.position + vec3(0.0, 0.0, kEarthRadiusMetres + camera.altitudeMetres);
    float along = dot(fromCentre, direction);
    vec3 lowest = fromCentre - along * direction;
    float sea = shadedAltitudeMetres == kUnknownAltitude ? kEarthRadiusMetres
                                                         : length(fromCentre) - shadedAltitudeMetres;
    float top = sea + kAtmosphereTopMetres;
    float reach = sqrt(max((top - length(lowest)) * (top + length(lowest)), 0.0));
    float below = sea + globe.floorMetres - length(lowest);
    float toFloor = below > 0.0 && along < 0.0 ? -sqrt(below * (2.0 * length(lowest) + below)) : reach;
    return Chord(lowest, direction,
                 clamp(vec2(along - sight.distanceMetres, toSky ? toFloor : along), -reach, reach), sea);
}

/// Steps are shortest where the air is thickest.
Air airAloft(Sight sight, bool toSky) {
    Chord chord = chordThroughAir(sight, toSky);
    float thickest = clamp(0.0, chord.ends.x, chord.ends.y);
    vec2 roots = sign(chord.ends - thickest) * sqrt(abs(chord.ends - thickest));
    vec2 phases = phasesAt(dot(chord.direction, frameLight.toSun));
    Air air = Air(vec3(0.0), vec3(1.0));
    float reached = chord.ends.x - thickest;
    for (int index = 1; index <= kAloftSteps; ++index) {
        float root = mix(roots.x, roots.y, float(index) / float(kAloftSteps));
        float next = root * abs(root);
        vec3 point = chord.lowest + (thickest + 0.5 * (reached + next)) * chord.direction;
        float radius = length(point);
        float altitude = max(radius - chord.seaRadiusMetres, globe.floorMetres);
        float cosine = dot(point, frameLight.toSun) / radius;
        float down = placeOfAltitude(altitude, globe.floorMetres);
        Medium medium = mediumAt(altitude, globe.floorMetres, globe.hazePerMetre);
        vec3 scattered =
            inSunTable(kSunlightLayer, cosine, down) * (medium.air * phases.x + medium.haze * phases.y) +
            inSunTable(kDiffuseLayer, cosine, down) * (medium.air + medium.haze);
        vec3 kept = exp(-medium.extinction * (next - reached));
        air.inscatter += kPi * air.transmittance * (1.0 - kept) * scattered / medium.extinction;
        air.transmittance *= kept;
        reached = next;
    }
    return air;
}
#endif

#endif
