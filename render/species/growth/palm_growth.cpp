// Fronds spiral out of the bud: the youngest stand upright, and the oldest hang.
#include <algorithm>
#include <cmath>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr float kFrondsAtFullDensity = 28;
constexpr int kPanelsPerSide = 9;
constexpr float kBareStalk = 0.16F;
/// In a palm of several stems, the width of one crown over that of them all.
constexpr float kOneStemsCrownShare = 0.6F;

/// How the blade of one frond is held.
struct BladePose {
    vec3 sideways;
    float droop;
    float paleness;
    vec3 tint{1};
};

/// Returns the step from a point of the midrib to the tip of its leaflet.
vec3 leaflet(const Stem& midrib, float share, vec3 sideways, float length, float droop) {
    const vec3 heading =
        unitOrUp(pointAlong(midrib, share + 0.05F).position - pointAlong(midrib, share - 0.05F).position);
    const float taper = 0.3F + 0.7F * std::sin(kPiF * std::pow(saturate(share), 0.8F));
    return length * taper * unitOrUp(sideways + (0.25F + square(share)) * heading - droop * kUp);
}

class PalmGrower {
public:
    PalmGrower(const PlantRecipe& recipe, const Form& form, Random& random)
        : recipe_(recipe),
          form_(form),
          random_(random),
          hasFans_(recipe.leaves && recipe.leaves->shape == LeafShape::Fan),
          fronds_(std::max(3, static_cast<int>(kFrondsAtFullDensity * recipe.crown.density))) {}

    Skeleton grow() && {
        for (int stem = 0; stem < recipe_.trunk.stems; ++stem) {
            Stem trunk = stem == 0 ? growTrunk(recipe_, form_, 0.75F, random_) : growSucker(stem);
            const ControlPoint bud = trunk.back();
            snapOff(trunk, 1.5F * bud.radius, random_);
            skeleton_.stems.push_back(trunk);
            for (int frond = 0; frond < fronds_; ++frond) addLivingFrond(bud, frond);
            addSkirt(trunk, bud.position.z);
        }
        return std::move(skeleton_);
    }

private:
    /// The later stems of a palm are shorter, and lean out to the light.
    Stem growSucker(int order) {
        Form form = form_;
        form.size.heightMetres *= random_.between(0.5F, 0.92F);
        Stem trunk = growTrunk(recipe_, form, 0.75F, random_);
        const vec3 out = directionFrom(kGoldenAngle * static_cast<float>(order), kPiF / 2);
        const float lean = 0.5F * (1 - kOneStemsCrownShare) * form.size.crownDiameterMetres;
        const float top = trunk.back().position.z;
        for (ControlPoint& point : trunk)
            point.position += (form.size.dbhCentimetres / 50 + lean * saturate(point.position.z / top)) * out;
        return trunk;
    }

    /// A fan's stalk ends where its blade begins.
    float midribMetres() const {
        const float share = recipe_.trunk.stems > 1 ? kOneStemsCrownShare : 1;
        const float reach = 0.56F * form_.size.crownDiameterMetres * share;
        return hasFans_ ? std::max(reach - recipe_.sprays.length, 0.3F * reach) : reach;
    }

    void addLivingFrond(const ControlPoint& bud, int frond) {
        const LimbRecipe& limbs = recipe_.limbs;
        const float age = (static_cast<float>(frond) + 0.5F) / static_cast<float>(fronds_);
        const float tilt = glm::mix(limbs.topAngle, limbs.lowAngle, age) + 5 * random_.bell();
        const LimbCourse course{.azimuth = kGoldenAngle * static_cast<float>(frond) + 0.2F * random_.bell(),
                                .tilt = glm::radians(tilt),
                                .length = midribMetres() * random_.between(0.85F, 1.1F),
                                .radius = (hasFans_ ? 0.12F : 0.3F) * bud.radius,
                                .sweep = glm::radians(limbs.sweep) * (1.1F - 0.7F * age),
                                .crookedness = limbs.crookedness,
                                .segments = kPanelsPerSide};
        Stem midrib = growLimb(bud, course, random_);
        const vec3 across = directionFrom(course.azimuth + kPiF / 2, kPiF / 2);
        const vec3 twist = recipe_.sprays.scatter * random_.between(-1, 1) * kUp;
        // The oldest fronds turn yellow before they fall.
        addBlade(midrib,
                 {across + twist, recipe_.sprays.droop * (0.3F + 2 * age), 9 * std::pow(age, 12.0F) - 0.7F});
        skeleton_.stems.push_back(std::move(midrib));
    }

    /// Dead fronds hang against the trunk, and thatch it.
    void addSkirt(const Stem& trunk, float budMetres) {
        const float skirt = recipe_.crown.skirt;
        const auto count = static_cast<int>(2 * skirt * static_cast<float>(fronds_));
        for (int frond = 0; frond < count; ++frond) {
            const float age = static_cast<float>(frond) / static_cast<float>(count);
            const LimbCourse course{.azimuth = kGoldenAngle * static_cast<float>(frond),
                                    .tilt = glm::radians(glm::mix(135.0F, 158.0F, std::sqrt(age))),
                                    .length = 0.7F * midribMetres(),
                                    .sweep = glm::radians(-24.0F)};
            const ControlPoint from = pointAtHeight(trunk, budMetres * (1 - 0.5F * skirt * age));
            const vec3 across = directionFrom(course.azimuth + kPiF / 2, kPiF / 2);
            const float paleness = random_.bell();
            addBlade(growLimb(from, course, random_), {across, 1.2F, paleness, deadLeafTint(recipe_)});
        }
    }

    void addBlade(const Stem& midrib, const BladePose& pose) {
        if (hasFans_) {
            addFan(midrib, pose);
        } else {
            for (const float side : {1.0F, -1.0F}) addLeaflets(midrib, side * pose.sideways, pose);
        }
    }

    void addLeaflets(const Stem& midrib, vec3 sideways, const BladePose& pose) {
        const vec3 bud = midrib.front().position;
        const float length = recipe_.sprays.length;
        for (int panel = 0; panel < kPanelsPerSide; ++panel) {
            const float near = glm::mix(kBareStalk, 1.0F, static_cast<float>(panel) / kPanelsPerSide);
            const float far = near + (1 - kBareStalk) / kPanelsPerSide;
            const ControlPoint from = pointAlong(midrib, near);
            const vec3 to = pointAlong(midrib, far).position;
            skeleton_.sprays.push_back(
                {{from.position, to, to + leaflet(midrib, far, sideways, length, pose.droop),
                  from.position + leaflet(midrib, near, sideways, length, pose.droop)},
                 from.position - length * kUp,
                 unitOrUp(from.position - bud),
                 from.carrier,
                 pose.paleness,
                 pose.tint});
        }
    }

    /// Three cards meet at the end of the stalk, and each shows a quarter of a disc.
    void addFan(const Stem& stalk, const BladePose& pose) {
        constexpr float kSectorAngle = 1.4F;
        const ControlPoint& hub = stalk.back();
        const vec3 heading = unitOrUp(hub.position - stalk[stalk.size() - 2].position);
        const auto ray = [&](float angle) {
            return recipe_.sprays.length *
                   unitOrUp(std::cos(angle) * heading + std::sin(angle) * pose.sideways -
                            0.5F * pose.droop * kUp);
        };
        for (const float sector : {-1.5F, -0.5F, 0.5F}) {
            const vec3 right = ray(sector * kSectorAngle);
            const vec3 left = ray((sector + 1) * kSectorAngle);
            const vec3 tip = 0.9F * (right + left) - 0.4F * pose.droop * recipe_.sprays.length * kUp;
            skeleton_.sprays.push_back(
                {{hub.position, hub.position + right, hub.position + tip, hub.position + left},
                 stalk.front().position,
                 unitOrUp(hub.position - stalk.front().position),
                 hub.carrier,
                 pose.paleness,
                 pose.tint});
        }
    }

    const PlantRecipe& recipe_;
    const Form& form_;
    Random& random_;
    bool hasFans_;
    int fronds_;
    Skeleton skeleton_;
};

}  // namespace

Skeleton growPalm(const PlantRecipe& recipe, const Form& form, Random& random) {
    return PalmGrower(recipe, form, random).grow();
}

}  // namespace verdure
