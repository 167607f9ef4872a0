// Where the corners of a plant's card lie for the viewer of a raster pass, and what the card shows. A tiny
// plant is a splat instead: one opaque triangle of the same area.
#ifndef VERDURE_CARD_CORNERS_GLSL
#define VERDURE_CARD_CORNERS_GLSL

#include "shaders/blocks.h"
#include "shaders/frame/records.glsl"
#include "shaders/frame/uniforms.glsl"
#include "shaders/lib/card.glsl"
#include "shaders/lib/dither.glsl"
#include "shaders/lib/fitted.glsl"
#include "shaders/lib/identity.glsl"
#include "shaders/lib/instances.glsl"
#include "shaders/lib/math.glsl"
#include "shaders/records.h"

struct Card {
    ModelRecord model;
    Pose pose;
    vec3 toViewer;  ///< In the model's space.
    ViewChoice choice;
    BakedView view;
    uint owner;   ///< See identity.glsl.
    vec4 lookup;  ///< Layer, mip, and the dither's phase and spread.
    bool isLarge;
};

Card cardOf(uint instance) {
    PlantInstance plant = instanceAt(instance);
    ModelRecord model = modelAt(modelOf(plant.modelAndFlags));
    Pose pose = poseOf(plant);
    vec3 toViewer =
        directionInModel(pose, raster.toViewer != vec3(0.0) ? raster.toViewer : -centreOf(model, pose));
    ViewChoice choice = chooseView(toViewer, chanceOf(plant.modelAndFlags));

    float spin = choice.row == kViewRows - 1 ? 0.0 : choice.spinRadians;
    uint turn = uint(fract((atan(pose.turn.y, pose.turn.x) + spin) / (2.0 * kPi)) * (kTurnSteps - 0.01));
    uint material = (flagsOf(plant.modelAndFlags) & kSeenFromAfar) != 0u ? kFarCard : kCard;
    float texels = texelsPerSample(raster, model, pose);
    return Card(model, pose, toViewer, choice, viewAt(modelOf(plant.modelAndFlags), choice.index),
                packOwner(material, turn, instance),
                vec4(model.layer, clamp(round(log2(texels)), 0.0, float(kAtlasMips - 1)),
                     ditherPhase(raster, fract(37.7 * chanceOf(plant.modelAndFlags))),
                     clamp(0.2 + 2.0 * texels, 0.45, 1.0)),
                texels < kLeastTexelsPerSample);
}

/// Where a corner lies, in shares of the baked view's rectangle. Corners 0 and 1 make the base. Corners 2 and
/// 3 make the other side of a card's trapezoid, or are both the tip of a splat.
vec2 sharesOfCorner(Card card, int corner, bool splat) {
    BakedView view = card.view;
    if (splat)
        return view.splat.xy + view.splat.zw * (corner >= 2 ? vec2(0.0, 1.0) : vec2(2 * corner - 1, 0.0));
    // Coverage spreads by half a texel of the mip level.
    vec4 insets = max(view.insets - 0.5 * exp2(card.lookup.y) / (view.atlas.z * float(kAtlasTexels)), 0.0);
    vec2 row = corner < 2 ? insets.xy : insets.zw;
    return vec2((corner & 1) == 0 ? row.x : 1.0 - row.y, corner >> 1);
}

vec3 positionOnCard(Card card, vec2 shares) {
    vec2 metres = card.view.metres.xy + shares * card.view.metres.zw;
    return card.pose.foot +
           offsetFromFoot(card.pose, pointOnCard(card.model, card.choice, card.toViewer, metres));
}

vec2 uvOnCard(Card card, vec2 shares, bool splat) {
    if (splat) {
        // At a slant, round crowns hide all but each other's tops, where triangles let the view reach lower.
        float roundness = smoothstep(0.15, 0.35, 2.0 * card.model.radiusMetres / card.model.heightMetres);
        float grazing = 1.0 - smoothstep(0.1, 0.3, card.toViewer.z);
        shares.y = mix(shares.y, 1.0, kSplatRiseAtGrazing * roundness * grazing);
    }
    return card.view.atlas.xy + saturate(shares) * card.view.atlas.zw;
}

#endif
