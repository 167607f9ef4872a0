#include "render/species/growth/bole.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

/// Grey lichen covers twigs that have died in the shade.
constexpr vec3 kLichenTint{1.15F, 1.3F, 1.3F};

class BoleDresser {
public:
    BoleDresser(Skeleton& skeleton, const PlantRecipe& recipe, const Form& form, Random& random)
        : skeleton_(skeleton),
          recipe_(recipe),
          form_(form),
          random_(random),
          lengthMetres_(form.crownBase * form.size.heightMetres - kBreastHeightMetres),
          reachMetres_(std::min(0.42F * form.size.crownDiameterMetres, 2.6F)) {}

    void dress() {
        const auto deadLimbs = static_cast<int>(recipe_.trunk.deadLimbsPerMetre * lengthMetres_);
        for (int limb = 0; limb < deadLimbs; ++limb) addDeadLimb();
        for (int stub = 0; stub < static_cast<int>(0.55F * lengthMetres_); ++stub) addStub();
        for (int sprout = 0; sprout < form_.history.sprouts && lengthMetres_ > 0; ++sprout) addSprout();
    }

private:
    ControlPoint pointOnBole(float share) const {
        return pointAtHeight(skeleton_.stems.front(), kBreastHeightMetres + share * lengthMetres_);
    }

    void addDeadLimb() {
        // The lowest died first, and most of them has fallen.
        const float freshness = std::pow(random_.unit(), 0.7F);
        const ControlPoint from = pointOnBole(freshness);
        const float kept = glm::mix(0.08F, 1.0F, std::pow(random_.unit(), 1.9F - 1.3F * freshness));
        const LimbCourse course{.azimuth = random_.between(0, kTurn),
                                .tilt = glm::radians(recipe_.limbs.lowAngle) * random_.between(0.7F, 1),
                                .length = from.radius + kept * reachMetres_ * (0.55F + 0.45F * freshness),
                                .radius = random_.between(0.009F, 0.021F),
                                .sweep = -0.6F * kept,
                                .crookedness = 0.15F + 0.5F * recipe_.limbs.crookedness,
                                .segments = kept > 0.3F ? 3 : 1};
        Stem limb = growLimb(from, course, random_);
        if (course.segments == 1) {
            snapOff(limb, 0.7F * course.radius, random_);
        } else {
            addSprays(limb, 0.6F * course.length, 0.3F, kLichenTint, skeleton_.deadSprays);
        }
        skeleton_.stems.push_back(std::move(limb));
    }

    /// The trunk grows a collar round a fallen limb, and in the end closes over it as a knob.
    void addStub() {
        const ControlPoint from = pointOnBole(random_.unit());
        const vec3 out = directionFrom(random_.between(0, kTurn), random_.between(0.8F, 1.4F));
        const float radius = from.radius * random_.between(0.13F, 0.26F);
        const vec3 bark = from.position + 0.85F * from.radius / glm::length(vec2(out)) * out;
        const float length = radius * (1.2F + 14 * std::pow(random_.unit(), 3.0F));
        Stem stub{{bark - 2 * radius * out, 2.6F * radius},
                  {bark + 0.9F * radius * out, 1.25F * radius, vec3(0.7F)},
                  {bark + length * out, radius, vec3(0.45F)}};
        stub.push_back({stub.back().position + 0.6F * radius * out, kThinnestRadiusMetres, vec3(0.25F)});
        skeleton_.stems.push_back(std::move(stub));
    }

    /// A thin, level bough that lives on the light under the canopy.
    void addSprout() {
        const float share = std::pow(random_.between(0.05F, 1), 0.8F);
        const ControlPoint from = pointOnBole(share);
        LimbCourse course{.azimuth = random_.between(0, kTurn),
                          .tilt = random_.between(0.9F, 1.35F),
                          .length = from.radius + reachMetres_ * (0.5F + share) * random_.between(0.4F, 1),
                          .sweep = -0.6F,
                          .crookedness = 0.25F};
        course.radius = 0.006F + 0.007F * course.length;
        const Stem bough = growLimb(from, course, random_);
        addLeafyLimb(bough, course.length);
        for (int fork = 0; fork < static_cast<int>(1.3F * course.length); ++fork) {
            const float along = random_.between(0.3F, 0.8F);
            const LimbCourse side{.azimuth = course.azimuth + (fork % 2 == 0 ? 0.8F : -0.8F),
                                  .tilt = random_.between(1.3F, 1.75F),
                                  .length = 0.7F * course.length * (1 - along),
                                  .radius = 0.4F * course.radius,
                                  .segments = 1};
            addLeafyLimb(growLimb(pointAlong(bough, along), side, random_), side.length);
        }
    }

    void addLeafyLimb(const Stem& limb, float lengthMetres) {
        addSprays(limb, lengthMetres, 0.22F, vec3(1), skeleton_.sprays);
        skeleton_.stems.push_back(limb);
    }

    /// One spray at the tip of a limb, and then to either side in turn, back over its outer part.
    void addSprays(const Stem& limb, float lengthMetres, float spacingMetres, vec3 tint,
                   std::vector<Spray>& sprays) {
        const int count = 1 + static_cast<int>(0.7F * lengthMetres / spacingMetres);
        for (int index = 0; index < count; ++index) {
            const float share = 0.9F - 0.6F * static_cast<float>(index) / static_cast<float>(count);
            const ControlPoint from = pointAlong(limb, share);
            const vec3 heading = unitOrUp(pointAlong(limb, share + 0.1F).position - from.position);
            const float side = index == 0 ? 0 : static_cast<float>(index % 2) * 2 - 1;
            const vec3 direction = heading + side * glm::cross(heading, kUp) -
                                   random_.between(0, 0.3F + 1.5F * recipe_.sprays.droop) * kUp;
            const float length = recipe_.sprays.length * random_.between(0.8F, 1.25F);
            const SprayPose pose{from.position, direction, kUp, length};
            sprays.push_back({sprayCorners(pose, recipe_.sprays, random_), from.position - kUp,
                              0.5F * heading, from.carrier, -0.5F, tint});
        }
    }

    Skeleton& skeleton_;
    const PlantRecipe& recipe_;
    const Form& form_;
    Random& random_;
    float lengthMetres_;  ///< From breast height to the crown. It is negative under a lower crown.
    float reachMetres_;
};

}  // namespace

void dressBole(Skeleton& skeleton, const PlantRecipe& recipe, const Form& form, Random& random) {
    BoleDresser(skeleton, recipe, form, random).dress();
}

}  // namespace verdure
