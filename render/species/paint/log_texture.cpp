#include <cmath>

#include "render/core/noise.hpp"
#include "render/species/log.hpp"
#include "render/species/paint/bark_texture.hpp"
#include "render/species/paint/canvas.hpp"

namespace verdure {
namespace {

constexpr vec3 kDeepMoss{0.018F, 0.025F, 0.008F};
constexpr vec3 kBrightMoss{0.088F, 0.108F, 0.024F};

/// Noises at one texel, each with a deviation of about 0.3.
struct Decay {
    float patches;
    float cushions;
    float tufts;
    float fibres;
    float streaks;
};

Decay decayAt(vec2 uv, uint32_t seed) {
    const auto noise = [&](ivec2 cells) { return perlin(uv * vec2(cells), hashOf(seed, cells.x), cells); };
    return {noise({5, 3}), noise({19, 17}), noise({150, 150}) + 0.6F * noise({57, 57}), noise({130, 9}),
            noise({23, 4})};
}

/// The share of a texel that has lost its bark. `fromBelow` is 0 underneath and 1 on top.
float baredShare(const Decay& decay, float fromBelow) {
    const float bareness = 0.9F * decay.streaks - decay.patches + 0.3F * decay.cushions + 0.2F * decay.fibres;
    return saturate(std::max(25 * (bareness - 0.27F), 20 * (0.25F - fromBelow)));
}

float mossyShare(const Decay& decay, float fromBelow, float cover) {
    const float vigour = decay.patches + 0.7F * decay.cushions + 0.5F * decay.tufts + 0.25F * decay.streaks +
                         1.3F * (fromBelow - 0.75F);
    return saturate(0.5F + 3.5F * (vigour - 0.42F * normalQuantile(1 - cover)));
}

}  // namespace

PlantMaterial paintLog(const BarkRecipe& bark, uint32_t seed) {
    PlantMaterial material = paintBark(bark, seed);
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const vec2 uv = vec2(x, y) / float{kMaterialTexels};
            const Decay decay = decayAt(uv, seed);
            const float fromBelow = 1 - std::abs(2 * uv.x - 1);
            vec3 colour = linearFromSrgb(material.albedo.at(x, y));
            vec2 tilt = vec2(material.normal.at(x, y)) / 127.5F - 1.0F;

            const float bared = baredShare(decay, fromBelow);
            const vec3 wood =
                bark.twigColour * std::exp(1.2F * decay.fibres + 0.6F * decay.cushions + 0.3F * decay.tufts);
            colour = glm::mix(colour, wood, bared) * (1 - 2.4F * bared * (1 - bared));
            tilt = glm::mix(tilt, vec2(decay.fibres, 0.3F * decay.tufts), bared);

            const float mossy = mossyShare(decay, fromBelow, bark.mossCover);
            colour = glm::mix(colour,
                              glm::mix(kDeepMoss, kBrightMoss,
                                       saturate(0.45F + 0.9F * decay.cushions + 1.1F * decay.tufts)),
                              mossy);
            tilt = glm::mix(tilt, 0.6F * vec2(decay.tufts, decay.cushions), mossy);

            material.albedo.at(x, y) = encodeColour(colour, 1);
            const vec3 normal(tilt, std::sqrt(saturate(1 - glm::dot(tilt, tilt))));
            material.normal.at(x, y) = quantised({0.5F + 0.5F * normal, 1});
        }
    }
    return material;
}

}  // namespace verdure
