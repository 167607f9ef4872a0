#include "render/species/growth/curtains.hpp"

#include <algorithm>
#include <utility>

namespace verdure {
namespace {

/// One spray in this many stays where it grew, to cover the limbs.
constexpr size_t kKeptOneIn = 4;
/// The step from one card of a strand to the next, as a share of a card's length.
constexpr float kStep = 0.55F;

/// A shoot arches away from the crown, and then falls straight.
void hangStrand(std::vector<Spray>& sprays, const Spray& from, float fallMetres, const SprayRecipe& recipe,
                Random& random) {
    const float length = std::max(glm::distance(from.corners[0], from.corners[2]), 0.5F * recipe.length);
    const vec3 out = unitOrUp(vec3(vec2(from.corners[0]), 0));
    const int cards = 1 + static_cast<int>(fallMetres / (kStep * length));
    vec3 base = from.corners[0];
    vec3 arch = 0.7F * out + 0.4F * randomDirection(random);
    for (int card = 0; card < cards; ++card) {
        const vec3 direction = unitOrUp(arch + 0.08F * randomDirection(random) - kUp);
        Spray spray = from;
        spray.corners = sprayCorners({base, direction, out, length}, recipe, random);
        spray.clusterCentre = base - length * (out + 0.5F * kUp);
        spray.crownOutward = 0.6F * out;
        sprays.push_back(spray);
        base += kStep * length * direction;
        arch *= 0.35F;
    }
}

}  // namespace

void hangCurtains(Skeleton& skeleton, const SprayRecipe& recipe, const Form& form, Random& random) {
    if (recipe.curtains == 0) return;
    const std::vector<Spray> grown = std::exchange(skeleton.sprays, {});
    for (size_t index = 0; index < grown.size(); index += kKeptOneIn) skeleton.sprays.push_back(grown[index]);
    while (skeleton.sprays.size() < grown.size()) {
        const Spray& from = grown[random.bits() % grown.size()];
        // The strands at the rim have light all the way down, and those inside are short.
        const float outwardness = glm::length(vec2(from.corners[0])) / (0.5F * form.size.crownDiameterMetres);
        const float share = glm::mix(0.15F, 1.0F, glm::smoothstep(0.25F, 0.65F, outwardness));
        const float room = std::max(from.corners[0].z - recipe.length, 0.0F);
        hangStrand(skeleton.sprays, from, recipe.curtains * share * room * random.between(0.65F, 1.05F),
                   recipe, random);
    }
}

}  // namespace verdure
