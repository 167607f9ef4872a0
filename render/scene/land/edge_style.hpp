#pragma once

#include <cstdint>

namespace verdure {

/// How the edges between a raster's cells are redrawn, so that they do not show as a staircase.
struct EdgeStyle {
    uint32_t seed;
    float fraying;        ///< The gain of the noise along which they wander.
    float leastBlur = 0;  ///< At 0 one class ends where the next begins, and at 1 they shade into each other.
    bool onGlobe = false;  ///< The noise is then solid, and so has no seam at the date line or the poles.

    static EdgeStyle ofClasses(uint32_t seed) { return {seed, 0.62F}; }
    static EdgeStyle ofShores(uint32_t seed) { return {seed, 0.47F}; }
    /// A planet's cells give only the commonest class over kilometres, and biomes shade into each other.
    static EdgeStyle ofBiomes(uint32_t seed) { return {seed, 0.62F, 0.6F, true}; }
    static EdgeStyle ofCoasts(uint32_t seed) { return {seed, 0.56F, 0, true}; }
};

}  // namespace verdure
