// What years in a stand do to a trunk. These marks are larger than the bark's texture, and differ on each
// tree.
#ifndef VERDURE_BARK_GLSL
#define VERDURE_BARK_GLSL

const vec3 kMossOnBark = vec3(0.035, 0.052, 0.014);

/// Rain's streaks, dark scars and pale lichen. `noise` is four fractals, in deviations.
vec3 markedBark(vec3 albedo, vec4 noise) {
    const vec3 kLichen = vec3(0.27, 0.29, 0.23);
    vec3 streaked = albedo * max(1.0 + 0.2 * noise.x, 0.4);
    vec3 scarred = streaked * (1.0 - 0.7 * smoothstep(0.9, 1.5, noise.z));
    return mix(scarred, max(scarred, kLichen), 0.5 * smoothstep(1.0, 1.4, 0.6 * noise.y - 0.8 * noise.z));
}

/// Moss climbs the damp side of a trunk. `dampness` is about -1 to 1.
float mossShare(vec4 noise, float heightMetres, float dampness) {
    float reach = dampness + 0.3 * noise.y + 0.25 * noise.z - 0.55 * sqrt(max(heightMetres, 0.0));
    return 0.85 * smoothstep(-0.45, -0.05, reach);
}

/// No trunk is a true cylinder: low ribs run up it, and catch a light from the side.
vec3 ribbedNormal(vec3 normal, vec4 noise) {
    return normalize(normal + 0.24 * noise.w * vec3(-normal.y, normal.x, 0.0) +
                     vec3(0.0, 0.0, 0.1 * noise.y));
}

#endif
