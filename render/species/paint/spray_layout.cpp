#include "render/species/paint/spray_layout.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "render/core/segment.hpp"

namespace verdure {
namespace {

constexpr float kHalfSide = 0.5F * kSprayTexels;

struct Bud {
    vec2 at;
    float aim;
    float length;
    int order;
};

class Ramifier {
public:
    Ramifier(const Ramification& habit, Random& random) : habit_(habit), random_(random) {}

    /// Shoots grow order by order, so that the older ones take their room first.
    std::vector<Internode> grow(const Bud& first) && {
        buds_.push(first);
        for (int shoot = 0; !buds_.empty(); buds_.pop()) {
            Bud bud = buds_.front();
            bud.length = freeLength(bud);
            if (bud.order == 1 || bud.length > habit_.shortest) addShoot(bud, shoot++);
        }
        return std::move(twigs_);
    }

private:
    /// A shoot stops where it would come too near another. At first it is near its own parent, so the room
    /// that it asks for grows with its length.
    float freeLength(const Bud& bud) const {
        const int steps = habit_.apart > 0 ? static_cast<int>(bud.length / (0.25F * habit_.apart)) : 0;
        for (int step = 1; step <= steps; ++step) {
            const float grown = 0.25F * habit_.apart * static_cast<float>(step);
            const vec2 tip = bud.at + grown * headingOf(bud.aim);
            const auto crowds = [&](const Internode& twig) {
                return distanceToSegment(tip, twig.from, twig.to) < std::min(habit_.apart, 0.4F * grown);
            };
            if (std::ranges::any_of(twigs_, crowds)) return grown - 0.25F * habit_.apart;
        }
        return bud.length;
    }

    void addShoot(const Bud& bud, int shoot) {
        const int nodes = std::max(1, static_cast<int>(bud.length / habit_.spacing * 2));
        const float step = bud.length / static_cast<float>(nodes);
        const float curl = bud.order > 1 ? 0.3F * (kPiF / 4 - bud.aim) : 0;
        const float brightness = random_.between(0.65F, 1.35F);
        float side = random_.unit() < 0.5F ? -1 : 1;
        vec2 from = bud.at;
        for (int node = 1; node <= nodes; ++node) {
            const float toTip = bud.length - step * static_cast<float>(node);
            const float angle =
                bud.aim + curl * (0.6F - toTip / bud.length) + habit_.crookedness * random_.bell();
            const vec2 to = from + step * headingOf(angle);
            if (!fitsInSpray(to, 1)) return;
            const float radius = kThinnestRadiusTexels + 1.5F * toTip / kSprayDiagonalTexels;
            twigs_.push_back({from, to, angle, radius, toTip, brightness, shoot});
            from = to;
            side = -side;
            if (bud.order < habit_.orders && fitsInSpray(to, habit_.clearance))
                addBud(bud, twigs_.back(), side);
        }
    }

    void addBud(const Bud& parent, const Internode& twig, float side) {
        const float aim = twig.angle + side * habit_.forkAngle * random_.between(0.8F, 1.25F);
        // Short near the base too, so that the outline is an egg and not the card's own diamond.
        const float vigour =
            std::min(0.95F * twig.toTip, 2.2F * (parent.length - twig.toTip)) + 1.3F * habit_.shortest;
        const float reach =
            std::min(vigour * (parent.order == 1 ? 1 : 0.45F), roomInSpray(twig.to, aim, habit_.clearance));
        buds_.push({twig.to, aim, reach * random_.between(habit_.leastReach, 1), parent.order + 1});
    }

    const Ramification& habit_;
    Random& random_;
    std::queue<Bud> buds_;
    std::vector<Internode> twigs_;
};

}  // namespace

std::vector<Internode> ramify(const Ramification& habit, Random& random) {
    const vec2 base(kSprayMarginTexels + 1);
    return Ramifier(habit, random).grow({base, kPiF / 4, roomInSpray(base, kPiF / 4, habit.clearance), 1});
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
