// Clusters of foliage are laid over the crown first, and the wood then grows out to them. Each cluster is
// what one limb carries, and is itself made of tufts.
#include <algorithm>
#include <cmath>
#include <limits>

#include "render/species/growth/bole.hpp"
#include "render/species/growth/branch_network.hpp"
#include "render/species/growth/crown.hpp"
#include "render/species/growth/growth.hpp"
#include "render/species/growth/trunk.hpp"

namespace verdure {
namespace {

constexpr int kSpraysPerShoot = 5;
constexpr float kSpraysPerTuft = 32;
constexpr int kMostTufts = 12;
constexpr int kMostClusters = 160;
/// The area of clusters over the crown's surface. Being round and unequal, they leave dark holes between
/// them.
constexpr float kClusterCover = 0.95F;
constexpr float kRivalSweepDegrees = 18;
constexpr float kForkAngle = glm::radians(54.0F);

struct Cluster {
    vec3 centre;
    vec3 outward;
    float radius;
    float level;
};

struct Tuft {
    vec3 centre;
    vec3 outward;  ///< From both its cluster and the crown.
    float radius;
    float paleness;
};

class BranchingGrower {
public:
    BranchingGrower(const PlantRecipe& recipe, const Form& form, Random& random)
        : recipe_(recipe),
          form_(form),
          random_(random),
          crown_(recipe.crown, form, random.bits()),
          trunk_(growTrunk(recipe, form, 1 - 0.35F * recipe.trunk.leader, random)),
          wood_(trunk_),
          sprayLength_(sprayLengthWithinBudget(recipe, form)) {}

    Skeleton grow() && {
        const std::vector<Cluster> clusters = layClusters();
        std::vector<size_t> limbEnds;
        limbEnds.reserve(clusters.size());
        for (const Cluster& cluster : clusters)
            limbEnds.push_back(addLimb(cluster, static_cast<int>(limbEnds.size())));

        float totalArea = 0;
        for (const Cluster& cluster : clusters) totalArea += square(cluster.radius);
        const float sprays = spraysWanted(recipe_, form_) * square(recipe_.sprays.length / sprayLength_);
        for (size_t index = 0; index < clusters.size(); ++index) {
            const Cluster& cluster = clusters[index];
            // The shade that has raised the crown also thins its lower part.
            const float light = 1 - form_.crownBase * saturate(1 - 1.5F * cluster.level);
            fillCluster(cluster, limbEnds[index], light * sprays * square(cluster.radius) / totalArea);
        }
        skeleton_.stems = wood_.stems();
        fillOutTrunk();
        dressBole(skeleton_, recipe_, form_, random_);
        return std::move(skeleton_);
    }

private:
    int rivals() const { return std::max(recipe_.trunk.forks, form_.history.forkAt > 0 ? 1 : 0); }

    /// The pipe model thins a trunk at each fork. A columnar one stays stout, and narrows in a shoulder.
    void fillOutTrunk() {
        const float top = trunk_.back().position.z;
        const float shoulder = std::min(crown_.baseMetres(), 0.72F * top);
        for (size_t ring = 0; ring < trunk_.size(); ++ring) {
            const float fullness = 1 - glm::smoothstep(shoulder, top, trunk_[ring].position.z);
            float& radius = skeleton_.stems.front()[ring].radius;
            radius += recipe_.trunk.columnar * fullness * (trunk_[ring].radius - radius);
        }
    }

    Cluster clusterAt(float level, float azimuth, float radius, float depthShare) const {
        const vec3 outward = crown_.outward(level, azimuth);
        const float height = crown_.heightAt(level) - crown_.dropMetres(level, azimuth);
        const float distance =
            std::max(crown_.radius(level, azimuth) * depthShare - 0.9F * radius - 0.45F * sprayLength_, 0.0F);
        const vec2 axis(pointAtHeight(trunk_, height).position);
        const vec2 place = axis + distance * vec2(std::cos(azimuth), std::sin(azimuth));
        return {vec3(place, std::max(height - 0.7F * radius * outward.z, 0.6F * radius)), outward, radius,
                level};
    }

    Cluster randomCluster(float radius) {
        // Skewed upwards, where a dome has more surface to each metre of height.
        const float level = 1 - std::pow(random_.unit(), 1.5F);
        const float azimuth = random_.between(0, kTurn);
        const float depthShare = 0.9F + (0.1F + recipe_.crown.raggedness) * random_.between(-0.9F, 0.5F);
        return clusterAt(level, azimuth, radius, depthShare);
    }

    /// Best-candidate sampling (Mitchell 1991), with few candidates so that gaps remain.
    Cluster roomiestCluster(const std::vector<Cluster>& others, float radius) {
        constexpr int kCandidates = 6;
        Cluster best{};
        float mostRoom = -std::numeric_limits<float>::max();
        for (int attempt = 0; attempt < kCandidates; ++attempt) {
            const Cluster candidate = randomCluster(radius);
            float room = std::numeric_limits<float>::max();
            for (const Cluster& other : others) {
                room = std::min(room, glm::distance(candidate.centre, other.centre) - other.radius);
            }
            if (room > mostRoom) {
                mostRoom = room;
                best = candidate;
            }
        }
        return best;
    }

    /// The highest is first, and the large come before the small, so that they get the main limbs.
    std::vector<Cluster> layClusters() {
        const float radius = 0.64F * recipe_.limbs.clusterDiameter;
        const float room = kPiF * square(radius * recipe_.limbs.clusterSpacing);
        const int count = std::clamp(static_cast<int>(kClusterCover * crown_.surfaceSquareMetres() / room),
                                     recipe_.trunk.stems + rivals() + 2, kMostClusters);
        std::vector<Cluster> clusters{clusterAt(1, 0, 0.9F * radius, 1)};
        const float firstAzimuth = random_.between(0, kTurn);
        if (form_.history.forkAt > 0)
            clusters.front().centre -= radius * directionFrom(firstAzimuth, kPiF / 2);
        for (int fork = 0; fork < rivals(); ++fork) {
            const float turns =
                (static_cast<float>(fork) + random_.between(0, 0.5F)) / static_cast<float>(rivals());
            clusters.push_back(
                clusterAt(random_.between(0.7F, 0.92F), firstAzimuth + kTurn * turns, 1.15F * radius, 0.95F));
        }
        for (auto cluster = static_cast<int>(clusters.size()); cluster < count; ++cluster) {
            const float lateness = static_cast<float>(cluster) / static_cast<float>(count);
            clusters.push_back(roomiestCluster(clusters, radius * glm::mix(1.25F, 0.5F, lateness)));
        }
        return clusters;
    }

    size_t addLimb(const Cluster& cluster, int order) {
        const LimbRecipe& limbs = recipe_.limbs;
        const vec3 target = cluster.centre - 0.5F * cluster.radius * unitOrUp(cluster.outward + kUp);
        const bool rival = order > 0 && order <= rivals();
        const float sweep = glm::radians(rival ? kRivalSweepDegrees : limbs.sweep);
        const float step = std::min(0.7F, form_.size.heightMetres / 10);
        const size_t fork = rival ? forkBelowCrown(order) : forkFor(cluster, target, order);
        return wood_.grow(fork, target, {sweep, limbs.crookedness, step}, random_);
    }

    float lowestForkMetres() const {
        if (recipe_.trunk.forkAt > 0) return recipe_.trunk.forkAt * form_.size.heightMetres;
        return std::max(0.7F * crown_.baseMetres(), 0.14F * form_.size.heightMetres);
    }

    size_t forkBelowCrown(int order) {
        const float usual = lowestForkMetres() + random_.between(0, 0.13F) * form_.size.heightMetres;
        const bool twin = order == 1 && form_.history.forkAt > 0;
        const float height = twin ? form_.history.forkAt * form_.size.heightMetres : usual;
        const auto ring =
            std::ranges::find_if(trunk_.begin(), trunk_.end() - 1,
                                 [&](const ControlPoint& point) { return point.position.z > height; });
        return static_cast<size_t>(ring - trunk_.begin());
    }

    size_t forkFor(const Cluster& cluster, vec3 target, int order) const {
        if (order == 0) return trunk_.size() - 1;
        // A shrub's stems part below the ground, so that they come out of it apart. With a stated fork, they
        // part at the next ring, which is on the ground.
        if (order < rivals() + recipe_.trunk.stems) return recipe_.trunk.forkAt > 0 ? 1 : 0;
        const float angle = glm::mix(recipe_.limbs.lowAngle, recipe_.limbs.topAngle, cluster.level);
        return wood_.bestFork(target, 0, glm::radians(angle), kForkAngle, lowestForkMetres());
    }

    /// Flat masses slope away from the trunk, like thatch.
    static vec3 flattened(vec3 offset, vec3 outward, float flatness) {
        offset.z = offset.z * (1 - flatness) - 0.3F * flatness * glm::dot(vec2(offset), vec2(outward));
        return offset;
    }

    void fillCluster(const Cluster& cluster, size_t limbEnd, float sprays) {
        const int tufts = std::clamp(static_cast<int>(std::lround(sprays / kSpraysPerTuft)), 1, kMostTufts);
        const float share = 1 / static_cast<float>(tufts);
        const vec3 lit = unitOrUp(cluster.outward + 0.8F * kUp);
        const vec3 across = unitOrUp(glm::cross(lit, randomDirection(random_)));
        const size_t first = wood_.size();
        for (int index = 0; index < tufts; ++index) {
            // A spiral spreads the tufts over the side of the cluster that gets light.
            const auto place = static_cast<float>(index);
            const vec3 turn = directionFrom(kGoldenAngle * place, std::acos(1 - 1.25F * place * share));
            const vec3 direction = unitOrUp(mat3(across, glm::cross(lit, across), lit) * turn +
                                            0.25F * randomDirection(random_));
            const float size = random_.between(0.75F, 1.25F);
            const float radius = 0.95F * size * cluster.radius * std::sqrt(share);
            const vec3 offset = (cluster.radius * random_.between(0.75F, 1.2F) - 0.8F * radius) * direction;
            const Tuft tuft{
                cluster.centre + flattened(offset, cluster.outward, 0.7F * recipe_.limbs.clusterFlatness),
                0.8F * (direction + cluster.outward), radius,
                glm::dot(direction, lit) + cluster.level - 1.1F};
            const vec3 heart = tuft.centre - 0.5F * radius * direction;
            const size_t fork = index < 3 ? limbEnd : wood_.bestFork(heart, first, kForkAngle, kForkAngle, 0);
            fillTuft(tuft, wood_.grow(fork, heart, shootCourse(), random_), sprays * share * square(size));
        }
    }

    BranchNetwork::Course shootCourse() const {
        return {-0.8F * recipe_.sprays.droop, recipe_.limbs.crookedness, 0.8F * sprayLength_};
    }

    void fillTuft(const Tuft& tuft, size_t branchEnd, float sprays) {
        const size_t first = wood_.size();
        const int shoots = std::max(1, static_cast<int>(sprays / kSpraysPerShoot + random_.unit()));
        for (int shoot = 0; shoot < shoots; ++shoot) {
            const float stray = random_.unit() < 0.1F ? 1.6F : 1;
            const vec3 way = unitOrUp(randomDirection(random_) + 0.4F * tuft.outward);
            const vec3 offset = tuft.radius * stray * random_.between(0.55F, 1) * way;
            const vec3 tip = tuft.centre + flattened(offset, tuft.outward, recipe_.limbs.clusterFlatness);
            const size_t fork = shoot < 3 ? branchEnd : wood_.bestFork(tip, first, kForkAngle, kForkAngle, 0);
            addSprays(tuft, wood_.node(wood_.grow(fork, tip, shootCourse(), random_)));
        }
    }

    void addSprays(const Tuft& tuft, const BranchNetwork::Node& tip) {
        const SprayRecipe& sprays = recipe_.sprays;
        const vec3 fromTuft = unitOrUp(tip.position - tuft.centre);
        const vec3 facing =
            unitOrUp(0.6F * kUp * (1 - std::abs(sprays.droop)) + 0.25F * fromTuft + 0.7F * tuft.outward);
        const vec3 parent = wood_.node(tip.parent).position;
        const float shootLength = std::max(glm::distance(parent, tip.position), 1e-3F);
        vec3 trailing = tip.position;
        for (int spray = 0; spray < kSpraysPerShoot; ++spray) {
            const float back = 0.18F * sprayLength_ * static_cast<float>(spray + 1);
            vec3 base = glm::mix(tip.position, parent, saturate(back / shootLength));
            vec3 direction = tip.heading + (spray == 0 ? 0.3F : 1.2F) * randomDirection(random_);
            // Sprays lie like shingles on their cluster, which gives it a lit side and a shaded one.
            direction -= 0.65F * glm::dot(direction, facing) * facing;
            direction = unitOrUp(unitOrUp(direction) - (spray == 0 ? 1.0F : 2.0F) * sprays.droop * kUp);
            const float length = sprayLength_ * random_.between(0.75F, 1.2F);
            // Weeping shoots hang one below another.
            if (spray > 0 && random_.unit() < 2 * sprays.droop - 0.6F) base = trailing;
            trailing = base + 0.65F * length * direction;
            skeleton_.sprays.push_back({sprayCorners({base, direction, facing, length}, sprays, random_),
                                        tuft.centre - 0.5F * tuft.radius * kUp, tuft.outward, tip.carrier,
                                        tuft.paleness + 0.5F * fromTuft.z});
        }
    }

    const PlantRecipe& recipe_;
    const Form& form_;
    Random& random_;
    Crown crown_;
    Stem trunk_;
    BranchNetwork wood_;
    float sprayLength_;
    Skeleton skeleton_;
};

}  // namespace

Skeleton growBranching(const PlantRecipe& recipe, const Form& form, Random& random) {
    return BranchingGrower(recipe, form, random).grow();
}

}  // namespace verdure
