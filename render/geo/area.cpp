#include "render/geo/area.hpp"

#include <algorithm>

namespace verdure {

Area::Area(dvec2 centre, double radiusMetres, const glm::dmat2& metresPerUnit)
    : radiusMetres_(radiusMetres), metresPerUnit_(metresPerUnit) {
    const glm::dmat2 rows = glm::transpose(glm::inverse(metresPerUnit));
    const dvec2 reach = radiusMetres * dvec2(glm::length(rows[0]), glm::length(rows[1]));
    bounds_ = {centre - reach, centre + reach};
}

Area::Area(std::span<const Polygon> polygons) {
    std::vector<Edge> edges;
    for (size_t polygon = 0; polygon < polygons.size(); ++polygon) {
        for (const Ring& ring : polygons[polygon]) {
            for (size_t index = 0; index < ring.size(); ++index) {
                edges.push_back({ring[index], ring[(index + 1) % ring.size()], polygon});
                bounds_.add(ring[index]);
            }
        }
    }
    constexpr size_t kMostBands = 64;
    bands_.resize(std::min(edges.size() / 8 + 1, kMostBands));
    for (const Edge& edge : edges) {
        meanCrossings_ += std::abs(edge.to.y - edge.from.y) / std::max(bounds_.size().y, 1e-9);
        const size_t last = bandAt(std::max(edge.from.y, edge.to.y));
        for (size_t band = bandAt(std::min(edge.from.y, edge.to.y)); band <= last; ++band)
            bands_[band].push_back(edge);
    }
}

size_t Area::bandAt(double y) const {
    const double share = (y - bounds_.min.y) / std::max(bounds_.size().y, 1e-9);
    return std::min(static_cast<size_t>(share * static_cast<double>(bands_.size())), bands_.size() - 1);
}

/// By the parity of the edges that a ray eastwards crosses, one polygon at a time, since they may overlap.
bool Area::contains(dvec2 point) const {
    if (!bounds_.contains(point)) return false;
    if (bands_.empty()) return glm::length(metresPerUnit_ * (point - bounds_.centre())) <= radiusMetres_;
    bool inside = false;
    size_t polygon = 0;
    for (const auto& [from, to, owner] : bands_[bandAt(point.y)]) {
        if (owner != polygon && inside) return true;
        polygon = owner;
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < glm::mix(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
            inside = !inside;
    }
    return inside;
}

}  // namespace verdure
