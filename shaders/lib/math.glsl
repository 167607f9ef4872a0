// Small helpers.
#ifndef VERDURE_MATH_GLSL
#define VERDURE_MATH_GLSL

const float kPi = 3.14159265;

#define saturate(value) clamp(value, 0.0, 1.0)

float square(float value) {
    return value * value;
}

float luminance(vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

/// `turn` is a cosine and a sine, times any scale.
vec2 turned(vec2 point, vec2 turn) {
    return vec2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

vec3 turned(vec3 point, vec2 turn) {
    return vec3(turned(point.xy, turn), point.z);
}

vec2 turnBy(float radians) {
    return vec2(cos(radians), sin(radians));
}

/// The least rotation that takes the z axis to `up`.
mat3 swingTo(vec3 up) {
    vec3 halfway = vec3(up.xy / (1.0 + up.z), 1.0);
    return mat3(vec3(1.0, 0.0, 0.0) - up.x * halfway, vec3(0.0, 1.0, 0.0) - up.y * halfway, up);
}

uvec2 packHalves(vec4 values) {
    return uvec2(packHalf2x16(values.xy), packHalf2x16(values.zw));
}

vec4 unpackHalves(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

/// The finaliser of MurmurHash3.
uint mixBits(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

/// The mean of exp(-depth × u) for u from 0 to 1.
float meanTransmittance(float depth) {
    depth = max(depth, 1e-2);
    return (1.0 - exp(-depth)) / depth;
}

/// OpenGL lets a quotient be a few units in the last place too high, and asin of more than 1 is undefined.
float arcsine(float sine) {
    return asin(clamp(sine, -1.0, 1.0));
}

#endif
