#include "render/species/paint/spray_layout.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

constexpr float kHalfSide = 0.5F * kSprayTexels;

class Ramifier {
public:
    Ramifier(const Ramification& habit, Random& random) : habit_(habit), random_(random) {}

    void addShoot(vec2 from, float aim, float length, int order) {
        const int shoot = shoots_++;
        const int nodes = std::max(1, static_cast<int>(length / habit_.spacing * 2));
        const float step = length / static_cast<float>(nodes);
        const float curl = order > 1 ? 0.3F * (kPiF / 4 - aim) : 0;
        const float brightness = random_.between(0.65F, 1.35F);
        float side = random_.unit() < 0.5F ? -1 : 1;
        for (int node = 1; node <= nodes; ++node) {
            const float toTip = length - step * static_cast<float>(node);
            const float angle = aim + curl * (0.6F - toTip / length) + habit_.crookedness * random_.bell();
            const vec2 to = from + step * headingOf(angle);
            if (!fitsInSpray(to, 1)) return;
            const float radius = kThinnestRadiusTexels + 1.5F * toTip / kSprayDiagonalTexels;
            twigs_.push_back({from, to, angle, radius, toTip, brightness, shoot});
            from = to;
            side = -side;
            if (order == habit_.orders || !fitsInSpray(to, habit_.clearance)) continue;
            const float fork = angle + side * habit_.forkAngle * random_.between(0.8F, 1.25F);
            // Short near the base too, so that the outline is an egg and not the card's own diamond.
            const float vigour = std::min(0.95F * toTip, 2.2F * (length - toTip)) + 1.3F * habit_.shortest;
            const float reach =
                std::min(vigour * (order == 1 ? 1 : 0.45F), roomInSpray(to, fork, habit_.clearance));
            const float forkLength = reach * random_.between(0.7F, 1);
            if (forkLength > habit_.shortest) addShoot(to, fork, forkLength, order + 1);
        }
    }

    const std::vector<Internode>& twigs() const { return twigs_; }

private:
    const Ramification& habit_;
    Random& random_;
    std::vector<Internode> twigs_;
    int shoots_ = 0;
};

}  // namespace

std::vector<Internode> ramify(const Ramification& habit, Random& random) {
    const vec2 base(kSprayMarginTexels + 1);
    Ramifier ramifier(habit, random);
    ramifier.addShoot(base, kPiF / 4, roomInSpray(base, kPiF / 4, habit.clearance), 1);
    return ramifier.twigs();
}

std::vector<Internode> wholeShootsOf(const std::vector<Internode>& twigs) {
    std::vector<Internode> shoots;
    for (const Internode& twig : twigs) {
        const auto shoot = std::ranges::find(shoots, twig.shoot, &Internode::shoot);
        if (shoot == shoots.end()) {
            shoots.push_back(twig);
        } else {
            shoot->to = twig.to;
        }
    }
    return shoots;
}

vec2 headingOf(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

bool fitsInSpray(vec2 point, float clearance) {
    const vec2 fromMiddle = glm::abs(point - kHalfSide);
    return std::max(fromMiddle.x, fromMiddle.y) < kHalfSide - kSprayMarginTexels - clearance;
}

float roomInSpray(vec2 from, float angle, float clearance) {
    const vec2 direction = headingOf(angle);
    const vec2 edge = kHalfSide + glm::sign(direction) * (kHalfSide - kSprayMarginTexels - clearance);
    const vec2 distances = glm::abs(edge - from) / glm::max(glm::abs(direction), 1e-3F);
    return std::min(distances.x, distances.y);
}

vec2 leafTexelsOf(const PlantRecipe& recipe, const LeafRecipe& leaves) {
    constexpr float kMostTexels = 0.4F * kSprayTexels;
    const float texelsPerMetre = kSprayDiagonalTexels / recipe.sprays.length;
    const float length = std::clamp(leaves.length * texelsPerMetre, 5.0F, kMostTexels);
    return {length,
            std::clamp(length * leaves.width / leaves.length, 2 * kThinnestRadiusTexels, kMostTexels)};
}

vec3 leafColourOf(const LeafRecipe& leaves, float paleness) {
    return leaves.colour * (1.0F + paleness * vec3(0.2F, 0.15F, 0.06F));
}

float brightnessInSpray(vec2 point) {
    return glm::mix(0.45F, 1.25F, glm::length(point) / kSprayDiagonalTexels);
}

vec2 randomTilt(float deviation, Random& random) {
    return deviation * vec2{random.bell(), random.bell()};
}

}  // namespace verdure
