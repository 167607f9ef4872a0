#include "render/scene/land/class_field.hpp"

#include "render/core/hash.hpp"
#include "render/scene/land/class_blocks.hpp"

namespace verdure {
namespace {

/// The spline's weights, summed by class.
class Votes {
public:
    void add(uint16_t entry, float weight) {
        size_t index = 0;
        while (index < count_ && entries_[index] != entry) ++index;
        if (index == count_) entries_[count_++] = entry;
        weights_[index] += weight;
    }

    /// At a `blur` of 0 the leader takes all, unless the vote is close. At 1 each keeps its share.
    ClassTraits result(const std::vector<ClassTraits>& traits, float blur) const {
        const float margin = 0.16F + blur;
        const float least = *std::ranges::max_element(weights_) - margin;
        float total = 0;
        for (size_t index = 0; index < count_; ++index)
            total += std::max(weights_[index] - std::max(least, 0.0F), 0.0F);
        ClassTraits sum;
        for (size_t index = 0; index < count_; ++index) {
            const float lead = weights_[index] - std::max(least, 0.0F);
            if (lead > 0) sum.add(traits[entries_[index]], lead / total);
        }
        return sum;
    }

private:
    std::array<uint16_t, 9> entries_{};
    std::array<float, 9> weights_{};
    size_t count_ = 0;
};

Grid<uint8_t> cellsNearEdges(const Grid<uint16_t>& cells) {
    constexpr int kReach = kClassApronCells - 1;
    Grid<uint8_t> near(cells.size(), 0);
    for (int y = kReach; y < cells.height() - kReach; ++y) {
        for (int x = kReach; x < cells.width() - kReach; ++x) {
            for (int row = y - kReach; row <= y + kReach && near.at(x, y) == 0; ++row) {
                const std::span<const uint16_t> run(&cells.at(x - kReach, row), 2 * kReach + 1);
                near.at(x, y) = std::ranges::count(run, cells.at(x, y)) < std::ssize(run) ? 1 : 0;
            }
        }
    }
    return near;
}

/// The image is sheared along the edge, since the eye is quick to find a true mirror.
dvec2 mirrored(dvec2 pixel, dvec2 size) {
    const dvec2 beyond = pixel - glm::clamp(pixel, dvec2(0), size);
    pixel += 0.8 * dvec2(beyond.y, -beyond.x);
    return glm::max(size - glm::abs(size - glm::abs(pixel)), 0.0);
}

}  // namespace

void ClassTraits::add(const ClassTraits& other, float share) {
    for (size_t kind = 0; kind < kGroundKinds; ++kind) ground[kind] += share * other.ground[kind];
    for (size_t use = 0; use < kLandUses; ++use) uses[use] += share * other.uses[use];
    grass += share * other.grass;
    flowers += share * other.flowers;
    shrubs += share * other.shrubs;
    trees += share * other.trees;
    blendCentre += share * other.blendCentre;
    blendWidth += share * other.blendWidth;
    classed += share * other.classed;
}

ClassField::ClassField(const GroundRaster& raster, const Legend& legend, const TreeMixes& trees,
                       const EdgeStyle& edges)
    : raster_(raster), legend_(legend), edges_(edges) {
    for (const LandClass& land : legend.classes) {
        const BlendRange blend = trees.byClass[byClass_.size()];
        byClass_.push_back({land.ground, land.grass, land.flowers, land.shrubs, land.trees, land.uses,
                            land.trees * blend.centre, land.trees * blend.width, 1});
    }
}

ClassField::Block ClassField::produce(RasterPyramid::Key key) const {
    const ClassSamples samples(raster_.file(), legend_, key, kClassApronCells);
    Block block{.cells = Grid<uint16_t>(samples.size())};
    std::map<uint64_t, uint16_t> entries;
    for (int y = 0; y < samples.size().y; ++y) {
        for (int x = 0; x < samples.size().x; ++x) {
            uint64_t content = 0;  // A sum, so that the samples' order does not count.
            samples.inCell(x, y, [&](int index, float) { content += square<uint64_t>(hashOf(1, index)); });
            const auto [entry, isNew] = entries.try_emplace(content, static_cast<uint16_t>(entries.size()));
            block.cells.at(x, y) = entry->second;
            if (!isNew) continue;
            ClassTraits& traits = block.traits.emplace_back();
            samples.inCell(x, y, [&](int index, float share) {
                if (index >= 0) traits.add(byClass_[index], share);
            });
        }
    }
    block.nearEdge = cellsNearEdges(block.cells);
    return block;
}

template <typename Filter>
auto ClassField::filtered(std::span<const dvec2> points, double spacingMetres, Filter filter) const {
    const int level = raster_.levelFor(spacingMetres);
    CellMemo<std::shared_ptr<const Block>> blocks;
    std::vector<std::invoke_result_t<Filter, const Block&, dvec2, RasterPoint>> samples;
    samples.reserve(points.size());
    for (const dvec2 pixel : raster_.pixelsOf(points, spacingMetres)) {
        const BlockPlace place(mirrored(pixel, raster_.file().size()), level);
        const RasterPyramid::Key key{level, place.block.x, place.block.y};
        const auto& block =
            blocks.get(place.block, [&] { return blocks_.get(key, [&] { return produce(key); }); });
        samples.push_back(filter(*block, place.cell, RasterPoint{points[samples.size()], pixel}));
    }
    return samples;
}

std::vector<ClassTraits> ClassField::traitsAt(std::span<const dvec2> points, double spacingMetres) const {
    const double cellMetres = raster_.cellMetres();
    const float blur =
        glm::clamp(static_cast<float>(1.5 * spacingMetres / cellMetres), edges_.leastBlur, 1.0F);
    return filtered(points, spacingMetres, [&](const Block& block, dvec2 cell, const RasterPoint& point) {
        const ivec2 nearest(cell);
        if (block.nearEdge.at(nearest.x, nearest.y) == 0)
            return block.traits[block.cells.at(nearest.x, nearest.y)];
        if (spacingMetres < 2 * cellMetres) cell += wander(raster_, point, spacingMetres, edges_);
        Votes votes;
        visitSpline(block.cells, cell, [&](uint16_t entry, float weight) { votes.add(entry, weight); });
        return votes.result(block.traits, blur);
    });
}

std::vector<float> ClassField::stoninessAt(std::span<const dvec2> points, double spacingMetres) const {
    return filtered(points, spacingMetres, [](const Block& block, dvec2 cell, const RasterPoint&) {
        float sum = 0;
        visitSpline(block.cells, cell, [&](uint16_t entry, float weight) {
            const auto& ground = block.traits[entry].ground;
            sum += weight * (ground[indexOf(GroundKind::Rock)] + ground[indexOf(GroundKind::Scree)]);
        });
        return sum;
    });
}

}  // namespace verdure
