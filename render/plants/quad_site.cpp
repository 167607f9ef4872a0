#include "render/plants/quad_site.hpp"

#include <algorithm>

#include "render/plants/pattern.hpp"
#include "render/terrain/cover_field.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {

std::vector<dvec2> placesOf(std::span<const SitedPlant> plants) {
    std::vector<dvec2> points(plants.size());
    std::ranges::transform(plants, points.begin(),
                           [](const SitedPlant& sited) { return sited.plant.ground; });
    return points;
}

QuadSite::QuadSite(const Scene& scene, const Quad& quad)
    : scene_(scene),
      origin_(quad.origin()),
      squareMetres_(squareMetresOf(scene, quad)),
      ground_(sampleGround(scene, quad.box(), kCells)),
      stands_(sampleStands(scene, ground_)),
      packed_(ground_.heights.size() + 1),
      history_(packed_.size()) {
    if (standsDiffer(scene, quad.box())) bringUpToDate(scene, ground_, present_.emplace(stands_));
    // The history changes slowly, so a coarser lattice carries it.
    constexpr int kHistoryCells = 3;
    Grid<vec4> histories{ivec2(kHistoryCells + 1)};
    std::ranges::transform(historiesAt(scene, latticePoints(quad.box(), kHistoryCells)),
                           histories.values().begin(), [](const StandHistory& history) {
                               return vec4(history.kin, history.mortality, history.lateness, history.hue);
                           });
    for (int y = 0; y < packed_.height(); ++y) {
        for (int x = 0; x < packed_.width(); ++x) {
            packed_.at(x, y) = Floats{stands_.generated.clamped(x, y), stands_.shelter.clamped(x, y),
                                      stands_.vigour.clamped(x, y), stands_.blend.clamped(x, y)};
            history_.at(x, y) =
                lanesOf(histories.bilinear(vec2(x, y) * float{kHistoryCells} / float{kCells}));
        }
    }
}

float QuadSite::treeLineMetresAt(dvec2 point) const {
    const ivec2 node(glm::round(cellInside(point)));
    return stands_.treeLinesMetres[node.y * (kCells + 1) + node.x];
}

vec2 QuadSite::shelterGradientAt(dvec2 point) const {
    return gradientOf(point, [&](int x, int y) { return stands_.shelter.at(x, y); });
}

Stand QuadSite::presentStandAt(dvec2 point, Stand stand) const {
    if (!present_) return stand;
    const vec2 cell = glm::min(cellInside(point), kCells - 1e-4F);
    stand.shelter = present_->shelter.bilinearInside(cell);
    stand.vigour = present_->vigour.bilinearInside(cell);
    return stand;
}

QuadSite::Floor QuadSite::floorAt(dvec2 point) const {
    if (!present_) return {standAt(point).shelter, glm::length(shelterGradientAt(point))};
    const vec4 cutover = present_->cutover.bilinear(cellInside(point));
    const vec2 gradient = gradientOf(point, [&](int x, int y) { return present_->cutover.at(x, y).x; });
    return {cutover.x, glm::length(gradient), cutover.y, cutover.z};
}

std::pair<Stand, Stand> QuadSite::extremesIn(ivec2 block) const {
    constexpr int kSpan = kCells / kBlocks;
    Floats low = packed_.at(kSpan * block.x, kSpan * block.y);
    Floats high = low;
    for (int y = kSpan * block.y; y <= kSpan * (block.y + 1); ++y) {
        for (int x = kSpan * block.x; x <= kSpan * (block.x + 1); ++x) {
            low = packed_.at(x, y) < low ? packed_.at(x, y) : low;
            high = packed_.at(x, y) > high ? packed_.at(x, y) : high;
        }
    }
    return {standOf(low, {}), standOf(high, {})};
}

std::vector<Choice> QuadSite::leastChoices(const StandModel& model) const {
    std::vector<Choice> choices;
    for (uint32_t species = 0; !scene_.flora && species < scene_.file.forest.species.size(); ++species)
        choices.push_back({species});
    std::map<uint32_t, float> lowestMetres;
    for (size_t index = 0; index < stands_.communities.size(); ++index) {
        float& lowest =
            lowestMetres.try_emplace(stands_.communities[index], stands_.usualMetres[index]).first->second;
        lowest = std::min(lowest, stands_.usualMetres[index]);
    }
    for (const auto& [community, metres] : lowestMetres) {
        for (const auto& [choice, share] :
             model.species().choicesIn({.vigour = kMaxVigour, .usualMetres = metres, .community = community}))
            choices.push_back(choice);
    }
    return choices;
}

Grid<uint32_t> QuadSite::ranksWorthTrying(const StandModel& model) const {
    const std::vector<Choice> choices = leastChoices(model);
    Grid<uint32_t> ranks{ivec2(kBlocks)};
    for (int y = 0; y < kBlocks; ++y) {
        for (int x = 0; x < kBlocks; ++x) {
            const auto [low, high] = extremesIn({x, y});
            // A user's species may have its narrowest crowns in the open.
            float area = std::numeric_limits<float>::max();
            for (const Choice species : choices) {
                area = std::min({area, model.crownSquareMetres(species, low.vigour, low.shelter),
                                 model.crownSquareMetres(species, low.vigour, high.shelter)});
            }
            const float trees = squareMetres_ * StandModel::crownAreaIndex(high.cover) / area;
            ranks.at(x, y) = static_cast<uint32_t>(std::min(std::ceil(trees), float{kPatternPoints}));
        }
    }
    return ranks;
}

void QuadSite::setOnGround(std::span<SitedPlant> plants) const {
    const std::vector<float> heights = groundHeights(scene_, placesOf(plants), 0);
    for (size_t index = 0; index < plants.size(); ++index) {
        Plant& plant = plants[index].plant;
        plant.elevationMetres = heights[index];
        plant.groundNormal = normalFromGradient(gradientAt(plant.ground));
    }
}

std::vector<float> QuadSite::exactCoverUnder(std::span<const SitedPlant> plants) const {
    std::vector<float> heights(plants.size());
    std::vector<vec2> gradients(plants.size());
    for (size_t index = 0; index < plants.size(); ++index) {
        const Plant& plant = plants[index].plant;
        heights[index] = plant.elevationMetres;
        gradients[index] = -vec2(plant.groundNormal) / plant.groundNormal.z;
    }
    return treeCover(scene_, {placesOf(plants), heights, gradients, 0});
}

}  // namespace verdure
