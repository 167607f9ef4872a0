#include "render/species/growth/branch_network.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/species/growth/trunk.hpp"

namespace verdure {

BranchNetwork::BranchNetwork(Stem trunk) : trunk_(std::move(trunk)) {
    for (const ControlPoint& point : trunk_) {
        nodes_.push_back({point.position, kUp, std::max<size_t>(size(), 1) - 1, point.position.z, {}});
    }
}

// New wood plus a share of the whole path from the root is the cost of Cuntz et al. 2010, "One rule to
// grow them all". Along a straight parent it is least where the cosine of the fork equals that share.
size_t BranchNetwork::bestFork(vec3 target, size_t first, float trunkAngle, float limbAngle,
                               float lowestMetres) const {
    const float trunkShare = std::cos(trunkAngle);
    const float limbShare = std::cos(limbAngle);
    size_t best = size() - 1;
    float leastCost = std::numeric_limits<float>::max();
    for (size_t index = first; index < size(); ++index) {
        const Node& fork = nodes_[index];
        if (fork.position.z < lowestMetres && (index < trunk_.size() || fork.heading.z > 0.9F)) continue;
        const float upTrunk = fork.pathMetres - fork.carrier.reachMetres;
        const float cost = glm::distance(fork.position, target) + trunkShare * upTrunk +
                           limbShare * fork.carrier.reachMetres;
        if (cost < leastCost) {
            leastCost = cost;
            best = index;
        }
    }
    return best;
}

size_t BranchNetwork::grow(size_t from, vec3 target, const Course& course, Random& random) {
    const Node start = nodes_[from];
    const float span = glm::distance(start.position, target);
    const vec3 straight = unitOrUp(target - start.position);
    // A cubic Bézier curve that peels away from its parent and sweeps into its target.
    const vec3 bow = (0.3F + course.crookedness) * randomDirection(random);
    const vec3 leaving = unitOrUp(straight + 0.35F * start.heading - 0.5F * course.sweep * kUp + 0.5F * bow);
    const vec3 arriving = unitOrUp(straight + course.sweep * kUp - bow);
    const vec3 second = start.position + span / 3 * leaving;
    const vec3 third = target - span / 3 * arriving;

    const float phase = from < trunk_.size() ? random.unit() : start.carrier.phase;
    const int steps = std::clamp(static_cast<int>(span / course.stepMetres + 0.7F), 1, 24);
    branchStarts_.push_back(size());
    vec3 kink(0);
    for (int step = 1; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const float s = 1 - t;
        kink = 0.75F * kink + course.crookedness * span / static_cast<float>(steps) * randomDirection(random);
        const vec3 position = s * s * s * start.position + 3 * s * t * (s * second + t * third) +
                              t * t * t * target + saturate(4 * s) * kink;
        const size_t parent = step == 1 ? from : size() - 1;
        const Node last = nodes_[parent];
        const float length = glm::distance(last.position, position);
        nodes_.push_back({position, unitOrUp(position - last.position), parent, last.pathMetres + length,
                          Carrier{last.carrier.reachMetres + length, phase}});
    }
    return size() - 1;
}

// The pipe model (Shinozaki et al. 1964): a stem's section is in proportion to what it supplies.
std::vector<float> BranchNetwork::radii() const {
    constexpr float kPipeExponent = 0.47F;
    std::vector<float> load(size(), 0);
    for (size_t index = size() - 1; index > 0; --index) {
        const Node& child = nodes_[index];
        if (index >= trunk_.size()) load[index] += child.pathMetres - nodes_[child.parent].pathMetres;
        load[child.parent] += load[index];
    }
    std::vector<float> radii(size());
    for (size_t index = 0; index < size(); ++index) {
        const float whole = trunk_[std::min(index, trunk_.size() - 1)].radius;
        const float share = load[index] / std::max(load.front(), 1e-6F);
        const float pipe = whole * std::pow(share, kPipeExponent);
        // Young shoots have no dead heartwood, so they are thinner than the model says.
        radii[index] = std::max(pipe * glm::mix(0.55F, 1.0F, saturate(pipe / std::min(whole, 0.05F))),
                                kThinnestRadiusMetres);
    }
    return radii;
}

std::vector<Stem> BranchNetwork::stems() const {
    const std::vector<float> radius = radii();
    std::vector<Stem> stems{trunk_};
    for (size_t index = 0; index < trunk_.size(); ++index) stems.front()[index].radius = radius[index];

    for (size_t branch = 0; branch < branchStarts_.size(); ++branch) {
        const size_t first = branchStarts_[branch];
        const size_t end = branch + 1 < branchStarts_.size() ? branchStarts_[branch + 1] : size();
        const Node& fork = nodes_[nodes_[first].parent];
        const float collar = std::min(1.25F * radius[first], radius[nodes_[first].parent]);
        Stem stem{{fork.position, collar, vec3(1), {fork.carrier.reachMetres, nodes_[first].carrier.phase}}};
        for (size_t index = first; index < end; ++index) {
            stem.push_back({nodes_[index].position, radius[index], vec3(1), nodes_[index].carrier});
        }
        stems.push_back(std::move(stem));
    }
    // Children leave from within the last ring, so closing it hides nothing.
    for (Stem& stem : stems) {
        if (stem.back().radius < 4 * kThinnestRadiusMetres) continue;
        ControlPoint cap = stem.back();
        cap.position += cap.radius * unitOrUp(cap.position - stem[stem.size() - 2].position);
        cap.radius = kThinnestRadiusMetres;
        stem.push_back(cap);
    }
    return stems;
}

}  // namespace verdure
