#include "render/species/growth/bole.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

struct Sprays {
    float spacingMetres;
    float lengthMetres;
    float roll;  ///< 0 lays them level, and 2 turns them every way.
    vec3 tint{1};
};

/// Grey lichen covers twigs that have died in the shade. They are as damp and dark as the trunk beside them.
constexpr Sprays kDeadTwigs{0.35F, 0.85F, 2, {0.62F, 0.68F, 0.66F}};

/// The bole ends at the crown, or where the trunk divides.
float boleShare(const TrunkRecipe& trunk, const Form& form) {
    return trunk.forkAt > 0 ? std::min(trunk.forkAt, form.crownBase) : form.crownBase;
}

class BoleDresser {
public:
    BoleDresser(Skeleton& skeleton, const PlantRecipe& recipe, const Form& form, Random& random)
        : skeleton_(skeleton),
          recipe_(recipe),
          form_(form),
          random_(random),
          lengthMetres_(boleShare(recipe.trunk, form) * form.size.heightMetres - kBreastHeightMetres),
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
                                .sweep = -0.4F * kept,
                                .crookedness = 0.15F + 0.5F * recipe_.limbs.crookedness,
                                .segments = kept > 0.3F ? 3 : 1};
        Stem limb = growLimb(from, course, random_);
        if (course.segments == 1) {
            snapOff(limb, 0.7F * course.radius, random_);
        } else {
            addSprays(limb, 0.8F * course.length, kDeadTwigs, skeleton_.deadSprays);
        }
        skeleton_.stems.push_back(std::move(limb));
    }

    /// The trunk grows a collar round a fallen limb, and in the end closes over it as a knob.
    void addStub() {
        const ControlPoint from = pointOnBole(random_.unit());
        const float tilt = random_.between(0.8F, 1.4F);
        const vec3 out = directionFrom(random_.between(0, kTurn), tilt);
        // A columnar trunk has grown far stouter than the limbs that it once bore.
        const float thickness =
            (recipe_.habit == Habit::Whorled ? 0.6F : 1) * (1 - 0.8F * recipe_.trunk.columnar);
        const float radius = thickness * from.radius * random_.between(0.11F, 0.24F);
        const vec3 bark = from.position + 0.85F * from.radius / glm::length(vec2(out)) * out;
        const float length = radius * 9 * std::pow(random_.unit(), 3.0F);
        Stem stub{{bark - 2 * radius * out, 3.2F * radius},
                  {bark + 1.2F * radius * out, 1.1F * radius, vec3(0.6F)}};
        const vec3 end =
            stub.back().position + (0.3F * radius + length) * (out + 0.3F * randomDirection(random_));
        stub.push_back({end, 0.65F * radius, vec3(0.7F)});
        const vec3 splinter = (0.3F * radius + 0.4F * length) * (out + 0.5F * randomDirection(random_));
        stub.push_back({end + splinter, kThinnestRadiusMetres, vec3(0.8F)});
        skeleton_.stems.push_back(std::move(stub));
    }

    /// A thin, level bough that lives on the light under the canopy.
    void addSprout() {
        const float share = std::pow(random_.between(0.05F, 1), 0.8F);
        const ControlPoint from = pointOnBole(share);
        LimbCourse course{.azimuth = random_.between(0, kTurn),
                          .tilt = random_.between(0.9F, 1.35F),
                          .length = from.radius + reachMetres_ * (0.7F + share) * random_.between(0.45F, 1),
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
        addSprays(limb, lengthMetres, {0.2F, recipe_.sprays.length, 0.2F}, skeleton_.sprays);
        skeleton_.stems.push_back(limb);
    }

    /// One spray at the tip of a limb, and then to either side in turn, back over its outer part.
    void addSprays(const Stem& limb, float lengthMetres, const Sprays& kind, std::vector<Spray>& sprays) {
        const int count = 1 + static_cast<int>(0.7F * lengthMetres / kind.spacingMetres);
        for (int index = 0; index < count; ++index) {
            const float share = 0.9F - 0.6F * static_cast<float>(index) / static_cast<float>(count);
            const ControlPoint from = pointAlong(limb, share);
            const vec3 heading = unitOrUp(pointAlong(limb, share + 0.1F).position - from.position);
            const float side = index == 0 ? 0 : static_cast<float>(index % 2) * 2 - 1;
            const vec3 direction = heading + side * glm::cross(heading, kUp) -
                                   random_.between(0, 0.3F + 0.7F * recipe_.sprays.droop) * kUp;
            const float length = kind.lengthMetres * random_.between(0.8F, 1.25F);
            const SprayPose pose{from.position, direction, kUp + kind.roll * randomDirection(random_),
                                 length};
            sprays.push_back({sprayCorners(pose, recipe_.sprays, random_), from.position - kUp,
                              0.5F * heading, from.carrier, -0.5F, kind.tint});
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
