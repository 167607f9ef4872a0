#include "render/species/growth/dieback.hpp"

#include <algorithm>
#include <utility>

#include "render/species/limits.hpp"

namespace verdure {
namespace {

constexpr vec3 kBleachedWood{0.2F, 0.195F, 0.18F};
/// The leaves that are left are yellower than healthy ones.
constexpr vec3 kSickTint{1.14F, 0.98F, 0.92F};

vec3 bleachingOf(vec3 colour) {
    const vec3 tint = kBleachedWood / glm::max(colour, 1e-3F);
    return tint * std::min(1.0F, 0.8F * kBrightestTint / std::max({tint.r, tint.g, tint.b}));
}

/// Death goes further down some limbs than others, and further down one side.
bool isDead(vec3 position, const Carrier& carrier, const Form& form) {
    const float level = (position.z / form.size.heightMetres - form.crownBase) / (1 - form.crownBase);
    const float side = 0.7F * position.x / form.size.crownDiameterMetres;
    return level + side + 0.45F * square(carrier.phase) - 0.15F > 1 - form.history.dieback;
}

}  // namespace

void dieBack(Skeleton& skeleton, const BarkRecipe& bark, const Form& form) {
    if (form.history.dieback == 0) return;
    for (Stem& stem : skeleton.stems) {
        for (ControlPoint& point : stem) {
            if (isDead(point.position, point.carrier, form)) point.colour = bleachingOf(bark.colour);
        }
    }
    size_t dead = 0;
    for (Spray& spray : std::exchange(skeleton.sprays, {})) {
        if (!isDead(spray.corners[0], spray.carrier, form)) {
            spray.tint = kSickTint;
            skeleton.sprays.push_back(spray);
        } else if (++dead % 3 == 0) {
            spray.tint = bleachingOf(bark.twigColour);
            skeleton.deadSprays.push_back(spray);
        }
    }
}

}  // namespace verdure
