#include "render/inventory/tally/polygon_sampler.hpp"

#include <algorithm>

namespace verdure {
namespace {

/// For each of the lines at `south + (line + 0.5) × step`, where the polygon's edges cross it.
std::vector<std::vector<double>> crossingsOf(const Polygon& polygon, double south, double step, int lines) {
    std::vector<std::vector<double>> crossings(lines);
    const auto lineAbove = [&](double y) {
        return std::clamp(static_cast<int>(std::ceil((y - south) / step - 0.5)), 0, lines);
    };
    for (const Ring& ring : polygon) {
        for (size_t index = 0; index < ring.size(); ++index) {
            const dvec2 from = ring[index];
            const dvec2 to = ring[(index + 1) % ring.size()];
            for (int line = lineAbove(std::min(from.y, to.y)); line < lineAbove(std::max(from.y, to.y));
                 ++line)
                crossings[line].push_back(
                    glm::mix(from.x, to.x, (south + (line + 0.5) * step - from.y) / (to.y - from.y)));
        }
    }
    return crossings;
}

}  // namespace

PolygonSampler::PolygonSampler(const Polygon& polygon) : area_(std::span(&polygon, 1)) {
    const Box2& box = area_.bounds();
    if (box.empty() || box.size().y <= 0) return;
    const auto lines = static_cast<int>(std::clamp(4 * box.size().y, 512.0, 65'536.0));
    stripMetres_ = box.size().y / lines;
    std::vector<std::vector<double>> crossings = crossingsOf(polygon, box.min.y, stripMetres_, lines);
    for (int line = 0; line < lines; ++line) {
        std::vector<double>& xs = crossings[line];
        std::ranges::sort(xs);
        for (size_t index = 0; index + 1 < xs.size(); index += 2) {
            strips_.push_back({xs[index], xs[index + 1], box.min.y + (line + 0.5) * stripMetres_});
            areasUpTo_.push_back(squareMetres() + (xs[index + 1] - xs[index]) * stripMetres_);
        }
    }
}

dvec2 PolygonSampler::draw(double share, Random& random) const {
    const auto found = std::ranges::lower_bound(areasUpTo_, share * squareMetres());
    const Strip& strip = strips_[found - areasUpTo_.begin()];
    const dvec2 onLine(glm::mix(strip.west, strip.east, double{random.unit()}), strip.middleY);
    // Only the middle line of a strip is sure to lie inside the polygon.
    const dvec2 point = onLine + dvec2(0, (random.unit() - 0.5) * stripMetres_);
    return area_.contains(point) ? point : onLine;
}

}  // namespace verdure
