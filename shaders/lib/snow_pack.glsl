// How much of the season's snow lies on the ground. The amounts have no unit: the ground is white where they
// are positive.
#ifndef VERDURE_SNOW_PACK_GLSL
#define VERDURE_SNOW_PACK_GLSL

/// Crowns catch some of what falls.
float snowfallOn(float snow, float shelter) {
    return 3.2 * snow - 1.4 - 0.5 * shelter;
}

/// The rest slides off.
float mostSnowOn(float slope) {
    return 2.2 * (1.05 - slope);
}

/// The terrain does not rise with the snow, so whatever lies on the ground is sunk by this depth instead.
float snowDepthMetres(float snow, float shelter, float slope) {
    return 0.25 * max(min(snowfallOn(snow, shelter), mostSnowOn(slope)), 0.0);
}

#endif
