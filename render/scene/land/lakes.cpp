#include "render/scene/land/lakes.hpp"

#include <utility>

namespace verdure {
namespace {

using Cells = std::vector<ivec2>;

constexpr float kNoLake = std::numeric_limits<float>::quiet_NaN();
/// How far a DEM may stray from a lake's level, and still be of that lake.
constexpr float kRoughnessMetres = 2;
/// Classes and DEM seldom agree on the shore to better than this.
constexpr int kRimCells = 2;
constexpr std::array<ivec2, 8> kNeighbours{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

template <typename Visit>
void visitNeighbours(ivec2 cell, ivec2 size, Visit visit) {
    for (const ivec2 step : kNeighbours) {
        const ivec2 next = cell + step;
        if (next.x >= 0 && next.y >= 0 && next.x < size.x && next.y < size.y) visit(next);
    }
}

template <typename Test>
Cells cellsWhere(ivec2 size, Test test) {
    Cells cells;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (test(x, y)) cells.emplace_back(x, y);
        }
    }
    return cells;
}

/// PROJ is asked only on a coarse lattice.
Grid<float> heightsOf(const Cells& cells, const GroundRaster& raster, const ClassCensus& census,
                      const HeightsAt& heightsAt) {
    constexpr int kStep = 16;
    constexpr size_t kBatch = 1 << 16;
    const double pixelsPerCell = 1 << census.level;
    Grid<dvec2> lattice(census.water.size() / kStep + 2);
    for (int y = 0; y < lattice.height(); ++y) {
        for (int x = 0; x < lattice.width(); ++x) {
            const dvec2 ground =
                raster.groundOf((dvec2(census.origin + kStep * ivec2(x, y)) + 0.5) * pixelsPerCell);
            lattice.at(x, y) = isFinite(ground) ? ground : dvec2(0);
        }
    }
    Grid<float> heights(census.water.size(), 0);
    for (size_t first = 0; first < cells.size(); first += kBatch) {
        const std::span batch(&cells[first], std::min(kBatch, cells.size() - first));
        std::vector<dvec2> points;
        for (const ivec2 cell : batch) points.push_back(lattice.bilinear(vec2(cell) / float{kStep}));
        const std::vector<float> metres = heightsAt(points, pixelsPerCell * raster.cellMetres() / 2);
        for (size_t index = 0; index < batch.size(); ++index)
            heights.at(batch[index].x, batch[index].y) = metres[index];
    }
    return heights;
}

/// Gives each lake's cells its level.
class LakeFinder {
public:
    LakeFinder(const Grid<uint8_t>& water, Grid<float> heights, float cellMetres)
        : water_(water), heights_(std::move(heights)), cellMetres_(cellMetres), marks_(water.size(), 0) {}

    Grid<float> find(const Cells& wet) {
        Grid<float> levels(water_.size(), kNoLake);
        std::vector<Cells> pending = connectedParts(wet);
        while (!pending.empty()) {
            const Cells body = std::move(pending.back());
            pending.pop_back();
            for (Cells& part : settle(body, levels)) pending.push_back(std::move(part));
        }
        return levels;
    }

private:
    struct Level {
        float metres;
        float toleranceMetres;
    };

    /// Returns the parts of a body of water that may yet be lakes of their own.
    std::vector<Cells> settle(const Cells& body, Grid<float>& levels) {
        const std::optional<Level> level = levelOf(body);
        if (!level) {  // A river, whose wide reaches may be lakes.
            Cells wide = body;
            std::erase_if(wide, [&](ivec2 cell) { return onShore(cell); });
            return wide.size() < body.size() ? connectedParts(wide) : std::vector<Cells>();
        }
        Cells strays;
        for (const ivec2 cell : body) {
            if (std::abs(heights_.at(cell.x, cell.y) - level->metres) > level->toleranceMetres)
                strays.push_back(cell);
            levels.at(cell.x, cell.y) = level->metres;
        }
        std::vector<Cells> parts = connectedParts(strays);
        std::erase_if(parts, [&](const Cells& part) { return !leadsAway(part, level->metres); });
        for (const Cells& part : parts) {
            for (const ivec2 cell : part) levels.at(cell.x, cell.y) = kNoLake;
        }
        return parts;
    }

    /// Tells a stream that enters or leaves a lake from a fault of the DEM, or a bed that it holds.
    bool leadsAway(const Cells& part, float levelMetres) const {
        const Cells shore = shoreOf(part);
        return shore.size() > 2 * kRimCells + 1 &&
               std::abs(medianOf(shore) - levelMetres) > 1.5F * kRoughnessMetres;
    }

    /// A DEM may have a lake level already, or else only its shore. A compact body on a slope is a lake too.
    std::optional<Level> levelOf(const Cells& body) const {
        constexpr float kFlatMetres = 0.3F;
        const float median = medianOf(body);
        if (shareWithin(body, {median, kFlatMetres}) > 0.5F) return Level{median, kRoughnessMetres};
        Cells shore = shoreOf(body);
        if (shore.empty()) shore = body;
        const float tolerance =
            isCompact(body) ? std::max(0.4F * cellMetres_, kRoughnessMetres) : kRoughnessMetres;
        const Level level{medianOf(shore), tolerance};
        return shareWithin(shore, level) > 0.7F ? std::optional(level) : std::nullopt;
    }

    static bool isCompact(const Cells& body) {
        Box2 box;
        for (const ivec2 cell : body) box.add(cell);
        return static_cast<double>(body.size()) > 0.3 * square(std::max(box.size().x, box.size().y) + 1);
    }

    bool onShore(ivec2 cell) const {
        return std::ranges::any_of(
            kNeighbours, [&](ivec2 step) { return water_.clamped(cell.x + step.x, cell.y + step.y) == 0; });
    }

    Cells shoreOf(Cells cells) const {
        std::erase_if(cells, [&](ivec2 cell) { return !onShore(cell); });
        return cells;
    }

    float medianOf(const Cells& cells) const {
        std::vector<float> metres;
        for (const ivec2 cell : cells) metres.push_back(heights_.at(cell.x, cell.y));
        const auto middle = metres.begin() + (std::ssize(metres) - 1) / 2;
        std::ranges::nth_element(metres, middle);
        return *middle;
    }

    float shareWithin(const Cells& cells, Level level) const {
        const auto count = std::ranges::count_if(cells, [&](ivec2 cell) {
            return std::abs(heights_.at(cell.x, cell.y) - level.metres) <= level.toleranceMetres;
        });
        return static_cast<float>(count) / static_cast<float>(cells.size());
    }

    std::vector<Cells> connectedParts(const Cells& cells) {
        for (const ivec2 cell : cells) marks_.at(cell.x, cell.y) = 1;
        std::vector<Cells> parts;
        for (const ivec2 start : cells) {
            if (std::exchange(marks_.at(start.x, start.y), 0) == 0) continue;
            Cells& part = parts.emplace_back(1, start);
            for (size_t index = 0; index < part.size(); ++index) {
                visitNeighbours(part[index], marks_.size(), [&](ivec2 next) {
                    if (std::exchange(marks_.at(next.x, next.y), 0) != 0) part.push_back(next);
                });
            }
        }
        return parts;
    }

    const Grid<uint8_t>& water_;
    Grid<float> heights_;
    float cellMetres_;
    Grid<uint8_t> marks_;
};

/// Carries the values of the `front` some rings into the cells that are `open`, and closes those.
void spread(Grid<float>& levels, Cells front, Grid<uint8_t> open, int rings) {
    for (int ring = 0; ring < rings; ++ring) {
        Cells reached;
        for (const ivec2 cell : front) {
            visitNeighbours(cell, open.size(), [&](ivec2 next) {
                if (std::exchange(open.at(next.x, next.y), 0) == 0) return;
                levels.at(next.x, next.y) = levels.at(cell.x, cell.y);
                reached.push_back(next);
            });
        }
        front = std::move(reached);
    }
}

void addRims(Grid<float>& levels, const Grid<uint8_t>& water) {
    Grid<uint8_t> streams = water;
    Cells lakes = cellsWhere(levels.size(), [&](int x, int y) { return !std::isnan(levels.at(x, y)); });
    for (const ivec2 cell : lakes) streams.at(cell.x, cell.y) = 0;
    spread(levels, std::move(lakes), std::move(streams), kRimCells);
}

}  // namespace

Lakes::Lakes(const GroundRaster& raster, const ClassCensus& census, const HeightsAt& heightsAt,
             double bankMetres)
    : census_(census) {
    const Grid<uint8_t>& water = census.water;
    Cells wet = cellsWhere(water.size(), [&](int x, int y) { return water.at(x, y) != 0; });
    const double cellMetres = std::ldexp(raster.cellMetres(), census.level);
    levels_ = LakeFinder(water, heightsOf(wet, raster, census, heightsAt), static_cast<float>(cellMetres))
                  .find(wet);
    addRims(levels_, water);
    Grid<uint8_t> dry = water;
    for (uint8_t& cell : dry.values()) cell ^= 1;
    spread(levels_, std::move(wet), std::move(dry), static_cast<int>(bankMetres / cellMetres) + 3);
}

// Wet cells outweigh dry ones, so that a lake stays flat up to its shore beside another.
float Lakes::surfaceMetres(dvec2 pixel, float landMetres) const {
    constexpr double kDryWeight = 0.002;
    const dvec2 position = pixel / static_cast<double>(1 << census_.level) - dvec2(census_.origin) - 0.5;
    const dvec2 first = glm::floor(position);
    dvec2 sums(0);
    for (const dvec2 step : {dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const ivec2 cell(first + step);
        const dvec2 along = 1.0 - glm::abs(position - first - step);
        const float level = levels_.clamped(cell.x, cell.y);
        const double weight =
            along.x * along.y * (census_.water.clamped(cell.x, cell.y) != 0 ? 1 : kDryWeight);
        sums += weight * dvec2(std::isnan(level) ? landMetres : level, 1);
    }
    return static_cast<float>(sums.x / sums.y);
}

}  // namespace verdure
