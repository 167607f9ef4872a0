// Each year the leader adds a whorl of limbs, and each limb carries a flat or hanging fan of shoots.
#include <algorithm>
#include <cmath>

#include "render/core/noise.hpp"
#include "render/species/growth/bole.hpp"
#include "render/species/growth/crown.hpp"
#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr int kRays = 11;
constexpr float kShortestLimbMetres = 0.17F;
/// Needles live a few years, so only the outer part of a long limb is green.
constexpr float kGreenLengthMetres = 2.6F;
/// The stubs of fallen needles roughen a conifer's limbs, and the needles that remain shade them.
constexpr float kNeedledWoodTint = 0.55F;

struct Limb {
    Stem wood;
    float level;
    float azimuth;
    float length;

    float greenLength() const { return std::min(0.88F * length, kGreenLengthMetres + 0.15F * length); }
    /// It is in proportion to the area of the limb's fan.
    float vigour() const { return greenLength() * (0.7F + 0.3F * length) + 0.06F; }
};

class WhorledGrower {
public:
    WhorledGrower(const PlantRecipe& recipe, const Form& form, Random& random)
        : recipe_(recipe),
          form_(form),
          random_(random),
          crown_(recipe.crown, form, random.bits()),
          sprayLength_(sprayLengthWithinBudget(recipe, form)),
          brokenShare_(recipe.limbs.broken * random.between(0.4F, 1.5F)),
          raySeed_(random.bits()) {}

    Skeleton grow() && {
        addTrunk();
        dressBole(skeleton_, recipe_, form_, random_);
        addWhorls();
        clothe();
        return std::move(skeleton_);
    }

private:
    bool hasLeader() const { return recipe_.trunk.leader >= 1; }

    void addTrunk() {
        Stem trunk = growTrunk(recipe_, form_, std::pow(1 - recipe_.trunk.leader, 0.75F), random_);
        const ControlPoint top = trunk.back();
        if (!hasLeader()) snapOff(trunk, top.radius, random_);
        skeleton_.stems.push_back(std::move(trunk));
        if (!hasLeader()) addSplinters(top);
    }

    void addSplinters(const ControlPoint& top) {
        constexpr int kSplinters = 4;
        for (int splinter = 0; splinter < kSplinters; ++splinter) {
            const vec3 out =
                top.radius * directionFrom(kGoldenAngle * static_cast<float>(splinter), kPiF / 2);
            const vec3 rise = top.radius * random_.between(2, 9) * kUp;
            skeleton_.stems.push_back({{top.position + 0.5F * out - top.radius * kUp, 0.55F * top.radius},
                                       {top.position + out + rise, kThinnestRadiusMetres}});
        }
    }

    void addWhorls() {
        const LimbRecipe& limbs = recipe_.limbs;
        // A conifer's leader stands clear of the limbs below it, however young the tree is.
        const float leader = hasNeedles(recipe_) ? 0.21F * crown_.depthMetres() : 0;
        const float clear = std::max(1.2F * limbs.whorlSpacing, leader);
        float height = recipe_.trunk.leader * form_.size.heightMetres - std::min(clear, 0.7F);
        while (height > crown_.baseMetres()) {
            const float firstAzimuth = random_.between(0, kTurn);
            // Good and bad years leave long and short tiers.
            const float year = std::exp(0.6F * recipe_.crown.raggedness * random_.bell());
            for (int limb = 0; limb < limbs.perWhorl; ++limb) {
                const float place = static_cast<float>(limb) + random_.between(-0.3F, 0.3F);
                const float rise = 0.12F * limbs.whorlSpacing * random_.bell();
                const float azimuth = firstAzimuth + kTurn * place / static_cast<float>(limbs.perWhorl);
                addLimb(height + rise, azimuth, year);
                // Weaker limbs sprout between the whorls, and screen the trunk.
                const float between = height - random_.between(0.25F, 0.8F) * limbs.whorlSpacing;
                if (limb % 3 != 2) addLimb(between, azimuth + 0.7F, random_.between(0.25F, 0.55F));
            }
            // The leader's growth slows with age.
            const float slowing = glm::mix(1.15F, 0.7F, square(crown_.levelAt(height)));
            height -= limbs.whorlSpacing * slowing * random_.between(0.7F, 1.3F);
        }
    }

    /// A dead limb has lost its thin end, so it is stout for its length.
    float limbRadius(float length) const {
        const float living = hasNeedles(recipe_) ? 0.0058F : 0.009F;
        return std::min(0.005F, 0.0012F * form_.size.heightMetres) +
               (recipe_.leaves ? living : 0.017F) * length;
    }

    void addLimb(float height, float azimuth, float strength) {
        const LimbRecipe& limbs = recipe_.limbs;
        const float level = crown_.levelAt(height);
        // The higher shade has pushed the crown, the more of its lowest limbs are gone.
        const float survival =
            (1 - 0.4F * recipe_.crown.raggedness) * (1 - 1.4F * form_.crownBase * saturate(1 - level / 0.2F));
        if (random_.unit() > survival) return;

        const float tilt = glm::radians(glm::mix(limbs.lowAngle, limbs.topAngle, std::pow(level, 2.5F)) +
                                        6 * random_.bell());
        // A few boughs outgrow the rest, and make a star of the crown from above.
        const float luck =
            std::exp(0.7F * recipe_.crown.raggedness * std::min(random_.bell(), 1.6F) +
                     0.6F * perlin({azimuth / kTurn * kRays, 2 * level + 0.4F}, raySeed_, {kRays, 0}));
        const bool broken = random_.unit() < brokenShare_;
        const float wholeLength =
            kShortestLimbMetres + std::min(0.75F * strength * crown_.radius(level, azimuth) * luck,
                                           1.35F * crown_.meanRadius(level));
        const float length = wholeLength * (broken ? random_.between(0.15F, 0.55F) : 1);
        const LimbCourse course{.azimuth = azimuth,
                                .tilt = tilt,
                                .length = length,
                                .radius = limbRadius(wholeLength),
                                .sweep = glm::radians(limbs.sweep) * (1 - 0.7F * level),
                                .crookedness = limbs.crookedness,
                                .segments = std::clamp(static_cast<int>(length / 0.5F) + 1, 1, 5)};
        const float attached = height - crown_.dropMetres(level, azimuth);
        ControlPoint from = pointAtHeight(skeleton_.stems.front(), attached);
        if (hasNeedles(recipe_)) from.colour *= kNeedledWoodTint;
        Stem wood = growLimb(from, course, random_);
        if (broken) snapOff(wood, 0.6F * course.radius, random_);
        if (!broken) limbs_.push_back({wood, level, azimuth, length});
        skeleton_.stems.push_back(std::move(wood));
    }

    void clothe() {
        const float sprays = spraysWanted(recipe_, form_) * square(recipe_.sprays.length / sprayLength_);
        float totalVigour = 0;
        for (const Limb& limb : limbs_) totalVigour += limb.vigour();
        for (const Limb& limb : limbs_) addFan(limb, sprays * limb.vigour() / totalVigour);
        if (hasLeader() && recipe_.leaves) addLeaderShoots();
    }

    void addFan(const Limb& limb, float sprays) {
        const float length = std::min(sprayLength_, 0.35F * sprayLength_ + 0.5F * limb.length);
        const vec3 tip = limb.wood.back().position;
        const vec3 heading = unitOrUp(tip - limb.wood[limb.wood.size() - 2].position);
        addSpray(limb, {tip - 0.65F * length * heading, heading, kUp, length}, limb.wood.back().carrier);

        const float count = sprays - 1 - (hasNeedles(recipe_) ? addMane(limb, length, 0.3F * sprays) : 0);
        float made = 0;
        for (float side = 1; made < count; side = -side) {
            const float fromTip = (made + random_.unit()) / (count + 1);
            made += addShoot(limb, fromTip, side, length);
        }
    }

    /// Needles and short shoots stand along the top of a limb, and hide its wood. Returns how many sprays
    /// that took, which is at most `most`.
    float addMane(const Limb& limb, float sprayLength, float most) {
        const int count = static_cast<int>(std::min(limb.greenLength() / (0.5F * sprayLength), most));
        for (int index = 1; index <= count; ++index) {
            const float back = (0.65F + 0.5F * static_cast<float>(index)) * sprayLength;
            const float share = std::max(1 - back / limb.length, 0.02F);
            const ControlPoint from = pointAlong(limb.wood, share);
            const vec3 direction = unitOrUp(pointAlong(limb.wood, share + 0.1F).position - from.position) +
                                   0.2F * (kUp + randomDirection(random_));
            addSpray(limb, {from.position + from.radius * kUp, direction, kUp, 0.85F * sprayLength},
                     from.carrier);
        }
        return static_cast<float>(count);
    }

    /// A side shoot, `fromTip` of the way back along the green part. Returns how many sprays it took.
    float addShoot(const Limb& limb, float fromTip, float side, float sprayLength) {
        const float back = 0.35F * sprayLength + fromTip * limb.greenLength();
        const float share = std::max(1 - back / limb.length, 0.02F);
        const ControlPoint from = pointAlong(limb.wood, share);
        const vec3 heading = unitOrUp(pointAlong(limb.wood, share + 0.1F).position - from.position);
        const vec3 across = side * unitOrUp(glm::cross(heading, kUp));
        // Young shoots, at the tip of a limb or the top of the tree, are too stiff to hang.
        const float age = saturate(0.25F + 2 * fromTip) * saturate(limb.length / 1.2F);
        const float hang = 2.4F * recipe_.sprays.droop * age * random_.between(0.1F, 1.3F);
        const vec3 stray = 0.4F * recipe_.sprays.scatter * randomDirection(random_);
        vec3 direction = unitOrUp(0.75F * heading + random_.between(0.4F, 1) * across - hang * kUp + stray);

        const float reach = 0.36F * back * (1.2F - 0.6F * fromTip) * random_.between(0.6F, 1.3F);
        const int sprays = std::clamp(static_cast<int>(reach / (0.55F * sprayLength) + 0.4F), 1, 4);
        vec3 base = from.position;
        for (int spray = 0; spray < sprays; ++spray) {
            const float length = sprayLength * random_.between(0.8F, 1.2F);
            const vec3 facing = kUp + std::abs(hang) * across + 0.3F * heading;
            addSpray(limb, {base, direction, facing, length}, from.carrier);
            base += 0.5F * length * direction;
            direction = unitOrUp(direction - 0.5F * hang * kUp + 0.3F * randomDirection(random_));
        }
        return static_cast<float>(sprays);
    }

    void addSpray(const Limb& limb, const SprayPose& pose, Carrier carrier) {
        const vec3 clusterCentre = pointAlong(limb.wood, 0.55F).position - 0.25F * limb.length * kUp;
        skeleton_.sprays.push_back({sprayCorners(pose, recipe_.sprays, random_), clusterCentre,
                                    crown_.outward(limb.level, limb.azimuth), carrier,
                                    3 * carrier.reachMetres / limb.length - 1.9F});
    }

    void addLeaderShoots() {
        const bool needles = hasNeedles(recipe_);
        const int shoots = needles ? 6 : 2;
        SprayRecipe narrow = recipe_.sprays;
        narrow.widthRatio *= needles ? 0.36F : 0.8F;
        const float length = 0.9F * sprayLength_;
        for (int shoot = 0; shoot < shoots; ++shoot) {
            const auto place = static_cast<float>(shoot);
            const float height = form_.size.heightMetres - length * (0.95F + 0.3F * place);
            const vec3 base = pointAtHeight(skeleton_.stems.front(), height).position;
            const SprayPose pose{base, kUp, directionFrom(kGoldenAngle * place, kPiF / 2), length};
            skeleton_.sprays.push_back({sprayCorners(pose, narrow, random_), base, kUp, {}});
        }
    }

    const PlantRecipe& recipe_;
    const Form& form_;
    Random& random_;
    Crown crown_;
    float sprayLength_;
    float brokenShare_;
    uint32_t raySeed_;
    std::vector<Limb> limbs_;
    Skeleton skeleton_;
};

}  // namespace

Skeleton growWhorled(const PlantRecipe& recipe, const Form& form, Random& random) {
    return WhorledGrower(recipe, form, random).grow();
}

}  // namespace verdure
