#include "render/plants/bedding.hpp"

#include <algorithm>

#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

/// The ground under a stone or a log is sampled at these points, in diameters from its middle.
constexpr std::array<dvec2, 4> kFeelers{{{0.35, 0}, {-0.35, 0}, {0, 0.35}, {0, -0.35}}};

/// Returns the ground's height at the four points of kFeelers, for each of the things.
std::vector<vec4> feelGround(const Scene& scene, std::span<const SitedPlant> things) {
    std::vector<dvec2> points;
    for (const SitedPlant& thing : things) {
        for (const dvec2 feeler : kFeelers)
            points.push_back(thing.plant.ground + feeler * double{thing.plant.size.crownDiameterMetres});
    }
    const std::vector<float> heights = groundHeights(scene, points, 0);
    std::vector<vec4> felt;
    for (size_t first = 0; first < heights.size(); first += kFeelers.size())
        felt.emplace_back(heights[first], heights[first + 1], heights[first + 2], heights[first + 3]);
    return felt;
}

vec2 gradientUnder(const Scene& scene, const Plant& thing, vec4 heightsMetres) {
    const float runMetres = 2 * static_cast<float>(kFeelers[0].x) * thing.size.crownDiameterMetres;
    std::array gradient{vec2(heightsMetres.x - heightsMetres.y, heightsMetres.z - heightsMetres.w) /
                        runMetres};
    scene.ground->levelGradients(std::array{thing.ground}, gradient);
    return gradient[0];
}

/// A block stands upright, so on a slope it sinks until its lower side meets the ground.
void sinkBlock(Plant& block) {
    const float cosine = block.groundNormal.z;
    block.elevationMetres -= 0.4F * block.size.crownDiameterMetres * (1 - square(cosine)) / cosine;
}

/// A patch is flat, so it takes the slope across its own width, and sinks to the lowest ground under it.
/// Returns false if the ground is too bumpy to hold it.
bool layRubble(Plant& patch, vec2 gradient, vec4 heightsMetres) {
    const auto [lowest, highest] =
        std::minmax({patch.elevationMetres, (heightsMetres.x + heightsMetres.y) / 2,
                     (heightsMetres.z + heightsMetres.w) / 2});
    patch.groundNormal = normalFromGradient(gradient);
    patch.elevationMetres = lowest;
    return highest - lowest < 0.6F * patch.size.heightMetres;
}

}  // namespace

void bedIntoGround(const Scene& scene, Habit habit, float steepestDegrees, std::vector<SitedPlant>& things) {
    if (habit == Habit::Rock) {
        for (SitedPlant& block : things) sinkBlock(block.plant);
    }
    if (things.empty() || (steepestDegrees >= 90 && habit != Habit::Rubble)) return;
    const std::vector<vec4> heights = feelGround(scene, things);
    std::vector<SitedPlant> kept;
    for (size_t index = 0; index < things.size(); ++index) {
        Plant& thing = things[index].plant;
        const vec2 gradient = gradientUnder(scene, thing, heights[index]);
        if (glm::degrees(std::atan(glm::length(gradient))) >= steepestDegrees) continue;
        if (habit != Habit::Rubble || layRubble(thing, gradient, heights[index]))
            kept.push_back(things[index]);
    }
    things = std::move(kept);
}

}  // namespace verdure
