// A stem of this habit forks each time it flowers, and bears leaves only at its end.
#include <algorithm>
#include <cmath>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr float kCardsAtFullDensity = 30;
constexpr float kLeafyMetres = 0.42F;
/// No stem forks once there are this many, which keeps the leaves within the finest mesh.
constexpr size_t kMostStems = 90;
constexpr int kSegments = 4;

vec3 headingAtTip(const Stem& stem) {
    return unitOrUp(stem.back().position - stem[stem.size() - 2].position);
}

/// The unit vector that is `tilt` radians from `axis`, and `azimuth` round it.
vec3 turnedFrom(vec3 axis, float azimuth, float tilt) {
    const vec3 across = unitOrUp(glm::cross(axis, vec3(0.8F, 0.6F, 0.01F)));
    return mat3(across, glm::cross(axis, across), axis) * directionFrom(azimuth, tilt);
}

/// The point `metres` back from a stem's tip, going by the length of its last segment.
ControlPoint pointBehindTip(const Stem& stem, float metres) {
    const float segment = glm::distance(stem.back().position, stem[stem.size() - 2].position);
    return pointAlong(stem, 1 - metres / std::max(segment * static_cast<float>(stem.size() - 1), 1e-3F));
}

class RosetteGrower {
public:
    RosetteGrower(const PlantRecipe& recipe, const Form& form, Random& random)
        : recipe_(recipe), form_(form), random_(random) {}

    Skeleton grow() && {
        addStem(growTrunk(recipe_, form_, 0.8F, random_), 0);
        for (int stem = 1; stem < recipe_.trunk.stems; ++stem) addStem(growOffshoot(stem), 0);
        // Stems are taken in the order that they grew, so that the limit on their number cuts evenly.
        for (size_t stem = 0; stem < skeleton_.stems.size(); ++stem) {
            if (!fork(stem)) leafy_.push_back(stem);
        }
        const auto within = [this](float metres) {
            return std::max(metres - 0.8F * recipe_.sprays.length, 0.3F * metres);
        };
        fitStems(skeleton_.stems, within(0.5F * form_.size.crownDiameterMetres),
                 within(form_.size.heightMetres));
        for (const size_t stem : leafy_) {
            addRosette(skeleton_.stems[stem]);
            addSkirt(skeleton_.stems[stem]);
        }
        for (Stem& stem : skeleton_.stems) snapOff(stem, stem.back().radius, random_);
        return std::move(skeleton_);
    }

private:
    void addStem(Stem stem, int order) {
        skeleton_.stems.push_back(std::move(stem));
        orders_.push_back(order);
    }

    /// The stems of a hummock spread evenly over a dome.
    Stem growOffshoot(int index) {
        const auto place = static_cast<float>(index);
        const float tilt = std::acos(1 - place / static_cast<float>(recipe_.trunk.stems));
        const vec3 span =
            directionFrom(kGoldenAngle * place, tilt) * random_.between(0.8F, 1.1F) *
            vec3(vec2(0.5F * form_.size.crownDiameterMetres), form_.size.heightMetres * recipe_.trunk.leader);
        return growBranch({vec3(0), form_.size.dbhCentimetres / 200}, unitOrUp(span), glm::length(span));
    }

    /// Returns whether the stem has forked. Some stop early, which leaves rosettes at every height.
    bool fork(size_t stem) {
        const int order = orders_[stem];
        const int forks = recipe_.trunk.forks;
        if (order >= forks || skeleton_.stems.size() >= kMostStems) return false;
        if (order > 1 && random_.unit() < 0.22F) return false;

        const ControlPoint from = skeleton_.stems[stem].back();
        const vec3 heading = headingAtTip(skeleton_.stems[stem]);
        const float share = static_cast<float>(order) / static_cast<float>(forks);
        const float angle = glm::radians(glm::mix(recipe_.limbs.lowAngle, recipe_.limbs.topAngle, share));
        const float length = (1.05F - recipe_.trunk.leader) * form_.size.heightMetres /
                             static_cast<float>(forks) * (1.5F - share);
        const int children = order == 0 || random_.unit() < 0.25F ? 3 : 2;
        const float firstAzimuth = random_.between(0, kTurn);
        for (int child = 0; child < children; ++child) {
            const float azimuth =
                firstAzimuth + kTurn * static_cast<float>(child) / static_cast<float>(children);
            const vec3 direction = turnedFrom(heading, azimuth, angle * random_.between(0.55F, 1.25F));
            addStem(growBranch(from, direction, length * random_.between(0.55F, 1.2F)), order + 1);
        }
        return true;
    }

    /// These plants have no thin twigs, so a branch is nearly as thick as its parent.
    Stem growBranch(ControlPoint point, vec3 heading, float lengthMetres) {
        const float thinnest = 0.32F * form_.size.dbhCentimetres / 200;
        const float step = lengthMetres / kSegments;
        point.radius = std::max(0.74F * point.radius, thinnest);
        if (point.carrier.reachMetres == 0) point.carrier.phase = random_.unit();
        Stem branch{point};
        for (int segment = 0; segment < kSegments; ++segment) {
            point.position += step * heading;
            point.radius = std::max(0.97F * point.radius, thinnest);
            point.carrier.reachMetres += step;
            branch.push_back(point);
            heading = unitOrUp(heading + 2 * glm::radians(recipe_.limbs.sweep) / kSegments * kUp +
                               recipe_.limbs.crookedness * randomDirection(random_));
        }
        return branch;
    }

    int cardsInRosette() const {
        return std::max(6, static_cast<int>(kCardsAtFullDensity * recipe_.crown.density));
    }

    void addRosette(const Stem& stem) {
        const int cards = cardsInRosette();
        for (int card = 0; card < cards; ++card) {
            const float age = (static_cast<float>(card) + 0.5F) / static_cast<float>(cards);
            const vec3 direction = turnedFrom(headingAtTip(stem), kGoldenAngle * static_cast<float>(card),
                                              std::acos(1 - 1.2F * age));
            addCard(stem, kLeafyMetres * square(age), direction - recipe_.sprays.droop * age * kUp).paleness =
                1 - 2 * age;
        }
    }

    /// Dead leaves fold back along the stem, and stay there for years.
    void addSkirt(const Stem& stem) {
        const auto cards = static_cast<int>(recipe_.crown.skirt * static_cast<float>(cardsInRosette()));
        for (int card = 0; card < cards; ++card) {
            const float back = kLeafyMetres * (0.8F + 3 * recipe_.crown.skirt * random_.unit());
            const vec3 direction =
                turnedFrom(headingAtTip(stem), kGoldenAngle * static_cast<float>(card), glm::radians(152.0F));
            addCard(stem, back, direction - std::max(recipe_.sprays.droop, 0.0F) * kUp).tint =
                deadLeafTint(recipe_);
        }
    }

    Spray& addCard(const Stem& stem, float behindTipMetres, vec3 direction) {
        const ControlPoint from = pointBehindTip(stem, behindTipMetres);
        const vec3 tip = stem.back().position;
        const SprayPose pose{from.position + 0.5F * from.radius * direction, direction, headingAtTip(stem),
                             recipe_.sprays.length * random_.between(0.85F, 1.1F)};
        return skeleton_.sprays.emplace_back(Spray{sprayCorners(pose, recipe_.sprays, random_), from.position,
                                                   0.4F * unitOrUp(tip), from.carrier});
    }

    const PlantRecipe& recipe_;
    const Form& form_;
    Random& random_;
    Skeleton skeleton_;
    std::vector<int> orders_;    ///< For each stem, the number of forks below it.
    std::vector<size_t> leafy_;  ///< The stems that end in a rosette.
};

}  // namespace

Skeleton growRosettes(const PlantRecipe& recipe, const Form& form, Random& random) {
    return RosetteGrower(recipe, form, random).grow();
}

}  // namespace verdure
