#include "render/species/paint/rib_texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/hash.hpp"
#include "render/species/paint/bark_texture.hpp"
#include "render/species/paint/canvas.hpp"

namespace verdure {
namespace {

constexpr float kSpineTuftMetres = 0.011F;

/// `fromTuft` is the way from the nearest tuft of spines, as a share of the spacing in each direction.
Canvas::Texel ribTexel(const BarkRecipe& bark, vec2 fromTuft, vec2 spacingMetres, float brightness) {
    const float depth = 2 * std::abs(fromTuft.x);
    // A groove is too narrow for the shadow maps, so its shade is painted.
    const vec3 skin = bark.colour * brightness * glm::mix(1.25F, 0.3F, square(depth));
    const float spines = saturate(2 - 2 * glm::length(fromTuft * spacingMetres) / kSpineTuftMetres);
    const float steepness = std::min(2 * bark.furrowDepth / spacingMetres.x, 1.3F);
    const float slope = steepness * std::clamp(6 * fromTuft.x, -1.0F, 1.0F);
    return {glm::mix(skin, bark.patchColour, spines), {slope, 0}, 1};
}

}  // namespace

PlantMaterial paintRibs(const BarkRecipe& bark, uint32_t seed) {
    // A whole number of each fits the texture, so that it repeats.
    const vec2 counts = glm::max(glm::round(kBarkRepeatMetres / bark.plateSize), 1.0F);
    Canvas canvas;
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            vec2 place = (vec2(x, y) + 0.5F) / float{kMaterialTexels} * counts;
            const float ribRandom = unitFloat(hashOf(seed, static_cast<int>(place.x)));
            place.y += ribRandom;
            canvas.blend(x, y,
                         ribTexel(bark, glm::fract(place) - 0.5F, kBarkRepeatMetres / counts,
                                  0.9F + 0.2F * ribRandom));
        }
    }
    return canvas.finish(bark.colour);
}

}  // namespace verdure
