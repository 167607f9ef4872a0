// A card that is magnified has too few texels to show its sprays, and would look out of focus. So it is cut
// into cells that stand for them. Each has a brightness of its own, and shows the bake from a little aside.
#ifndef VERDURE_CARD_DETAIL_GLSL
#define VERDURE_CARD_DETAIL_GLSL

#include "shaders/blocks.h"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

struct CardDetail {
    vec2 jitter;       ///< See atlasTexel.
    float brightness;  ///< Its mean is 1.
};

/// `jitter` is the sample's own, which a card keeps unless it is magnified. The cells go by the card's
/// texture coordinates, so they stay on it in the wind.
CardDetail cardDetailAt(PlantInstance plant, ModelRecord model, vec2 uv, vec2 jitter, float pixelsPerMetre) {
    float crownScale = length(unpackHalf2x16(plant.turn));
    float pixelsPerTexel = pixelsPerMetre * max(crownScale, plant.heightScale) / model.texelsPerMetre;
    float share = smoothstep(0.9, 1.8, pixelsPerTexel);

    // A crown that is stretched sideways gets more cells, most of all across, or they would be streaks.
    float stretch = clamp(crownScale / plant.heightScale, 0.7, 2.0);
    uvec2 cell = uvec2(uv * float(kAtlasTexels) * 1.15 * vec2(stretch, sqrt(stretch)));
    vec3 chances = unpackUnorm4x8(mixBits(cell.x | cell.y << 16)).xyz - 0.5;
    return CardDetail(mix(jitter, 1.9 * chances.xy, share), 1.0 + 0.85 * share * chances.z);
}

#endif
