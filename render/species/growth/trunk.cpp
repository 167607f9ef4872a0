#include "render/species/growth/trunk.hpp"

#include <algorithm>
#include <cmath>

#include "render/core/noise.hpp"
#include "render/species/limits.hpp"

namespace verdure {
namespace {

/// Close together at the foot, where the flare curves.
std::vector<float> ringHeights(float topMetres) {
    const float step = std::min(topMetres / 8, std::max(0.7F, topMetres / 40));
    std::vector<float> heights{-kBuriedMetres};
    for (const float height : {0.0F, 0.2F, 0.6F, kBreastHeightMetres}) {
        if (height < 0.6F * topMetres) heights.push_back(height);
    }
    const float start = heights.back();
    const int steps = static_cast<int>(std::ceil((topMetres - start) / step));
    for (int ring = 1; ring <= steps; ++ring) {
        heights.push_back(glm::mix(start, topMetres, static_cast<float>(ring) / static_cast<float>(steps)));
    }
    return heights;
}

vec2 wander(float heightMetres, uint32_t seed) {
    const auto along = [&](uint32_t axis) {
        return perlin({heightMetres / 14, 0.4}, hashOf(seed, axis)) +
               0.1F * perlin({heightMetres / 2.7, 0.4}, hashOf(seed, axis, 1));
    };
    return {along(0), along(1)};
}

/// Where a tree lost its leader, a side shoot took over. That leaves a change of course and a dark swelling.
void addKinks(Stem& trunk, float crookedness, Random& random) {
    const float stepMetres = trunk.back().position.z - trunk[trunk.size() - 2].position.z;
    vec2 slope(0);
    vec2 offset(0);
    for (size_t ring = 1; ring < trunk.size(); ++ring) {
        ControlPoint& point = trunk[ring];
        offset += slope * (point.position.z - trunk[ring - 1].position.z);
        point.position += vec3(offset, 0);
        if (point.position.z < kBreastHeightMetres + 0.01F || ring + 1 == trunk.size()) continue;
        point.radius *= 1 + 0.026F * random.bell();
        if (random.unit() > 0.14F) continue;
        slope = 0.3F * crookedness * vec2(randomDirection(random)) - 0.1F * offset / stepMetres;
        point.radius *= random.between(1.02F, 1.12F);
        point.colour *= random.between(0.6F, 0.95F);
    }
}

}  // namespace

Stem growTrunk(const PlantRecipe& recipe, const Form& form, float topRadiusShare, Random& random) {
    const float top = recipe.trunk.leader * form.size.heightMetres;
    const float breastHeight = std::min(kBreastHeightMetres, 0.5F * top);
    const float breastRadius = form.size.dbhCentimetres / 200;
    const auto swell = [&](float z) { return 1 + recipe.trunk.flare * std::exp(-std::max(z, -0.1F) / 0.4F); };
    const auto taper = [&](float z) {
        // Most stems are between a paraboloid (exponent 1/2) and a cone (1).
        const float exponent = glm::mix(0.75F, 0.25F, recipe.trunk.columnar);
        return glm::mix(topRadiusShare, 1.0F,
                        std::pow(std::max(top - z, 0.0F) / (top - breastHeight), exponent));
    };
    const uint32_t seed = random.bits();
    const vec2 lean = 0.08F * vec2(directionFrom(random.between(0, kTurn), 0.9F));
    // A palm leans out from its foot and curves back upright; a tree wanders with each leader it loses.
    const auto stray = [&](float z) {
        if (recipe.habit == Habit::Palm) return 4.0F * lean * z * (1 - 0.45F * z / top);
        return 1.5F * (wander(z, seed) - wander(0, seed)) + lean * z;
    };
    // A young tree that was pushed over has grown back towards the light above its foot.
    const vec2 bow = form.history.bow * std::sqrt(recipe.trunk.crookedness) * top *
                     vec2(directionFrom(random.between(0, kTurn), kPiF / 2));
    const auto bowed = [&](float z) { return bow * std::sin(2.6F * std::pow(saturate(z / top), 0.85F)); };
    Stem trunk;
    for (const float z : ringHeights(top)) {
        const vec2 drift = recipe.trunk.crookedness * stray(z) + bowed(z);
        const float radius = breastRadius * taper(z) * swell(z) / swell(breastHeight);
        trunk.push_back({vec3(drift, z), std::max(radius, kThinnestRadiusMetres)});
    }
    if (recipe.habit != Habit::Palm) addKinks(trunk, recipe.trunk.crookedness, random);
    return trunk;
}

Stem growLimb(const ControlPoint& from, const LimbCourse& course, Random& random) {
    const bool onTrunk = from.carrier.reachMetres == 0;
    ControlPoint point{from.position, course.radius, from.colour, from.carrier};
    if (onTrunk) point.carrier.phase = random.unit();
    const float step = course.length / static_cast<float>(course.segments);
    Stem limb{point};
    vec3 kink(0);
    for (int segment = 1; segment <= course.segments; ++segment) {
        const float share = static_cast<float>(segment) / static_cast<float>(course.segments);
        const float tilt = course.tilt - course.sweep * square(share);
        kink = 0.5F * kink + course.crookedness * randomDirection(random);
        point.position += step * unitOrUp(directionFrom(course.azimuth, tilt) + kink);
        point.radius = glm::mix(course.radius, kThinnestRadiusMetres, share);
        point.carrier.reachMetres += step;
        limb.push_back(point);
    }
    return limb;
}

void snapOff(Stem& stem, float radius, Random& random) {
    stem.back().radius = radius;
    const vec3 along = unitOrUp(stem.back().position - stem[stem.size() - 2].position);
    ControlPoint cap = stem.back();
    cap.position += radius * (2.5F * along + 0.7F * randomDirection(random));
    cap.radius = kThinnestRadiusMetres;
    stem.push_back(cap);
}

void tintBark(Skeleton& skeleton, const BarkRecipe& bark, const Form& form) {
    const vec3 twigTint = bark.twigColour / glm::max(bark.colour, 1e-3F);
    for (Stem& stem : skeleton.stems) {
        for (ControlPoint& point : stem) {
            const float share = point.position.z / form.size.heightMetres;
            vec3 tint = glm::mix(bark.footTint, vec3(1), glm::smoothstep(0.0F, 0.11F, share));
            tint *= glm::mix(vec3(1), bark.upperTint, glm::smoothstep(0.25F, 0.55F, share));
            tint = glm::mix(twigTint, tint, glm::smoothstep(0.012F, 0.045F, point.radius));
            point.colour = glm::min(point.colour * tint, kBrightestTint);
        }
    }
}

}  // namespace verdure
