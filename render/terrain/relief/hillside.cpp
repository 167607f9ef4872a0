#include "render/terrain/relief/hillside.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

/// A few hundred of the DEM's points, from all over it.
std::vector<dvec3> samplesOf(const GroundRaster& dem) {
    constexpr int kMostAcross = 24;
    const Grid<float>& cells = dem.summary().cells();
    const ivec2 step = glm::max(cells.size() / kMostAcross, 1);
    std::vector<dvec3> samples;
    for (int y = step.y / 2; y < cells.height(); y += step.y) {
        for (int x = step.x / 2; x < cells.width(); x += step.x) {
            const dvec2 pixel = (dvec2(x, y) + 0.5) * std::ldexp(1.0, dem.summary().level());
            if (!std::isnan(cells.at(x, y))) samples.emplace_back(dem.groundOf(pixel), cells.at(x, y));
        }
    }
    return samples;
}

}  // namespace

// The plane is a least-squares fit.
Hillside::Hillside(const GroundRaster& dem)
    : dem_(dem), sideMetres_(dem.cellMetres() * std::max(dem.file().size().x, dem.file().size().y)) {
    const std::vector<dvec3> samples = smallness() > 0 ? samplesOf(dem) : std::vector<dvec3>();
    centre_.z = samples.empty() ? dem.summary().mean : 0;
    for (const dvec3& sample : samples) centre_ += sample / static_cast<double>(samples.size());
    glm::dmat2 spread(square(dem.cellMetres()));  // This keeps a single row of cells solvable.
    dvec2 rises(0);
    for (const dvec3& sample : samples) {
        const dvec3 offset = sample - centre_;
        spread += glm::outerProduct(dvec2(offset), dvec2(offset));
        rises += dvec2(offset) * offset.z;
    }
    gradient_ = glm::inverse(spread) * rises;
}

// The land goes on from the last whole cell at the plane's slope, and loses that cell's own relief further
// out.
void Hillside::extend(std::span<const dvec2> points, std::span<const float> outsideMetres,
                      double spacingMetres, std::span<float> heights) const {
    if (smallness() == 0) return;
    std::vector<dvec2> edges(points.size());
    for (size_t index = 0; index < points.size(); ++index) {
        const dvec2 away = points[index] - dvec2(centre_);
        const double toEdge = (outsideMetres[index] + dem_.cellMetres()) / (glm::length(away) + 1e-6);
        edges[index] = points[index] - away * std::min(toEdge, 1.0);
    }
    const std::vector<float> edgeHeights = dem_.smooth(edges, spacingMetres);
    for (size_t index = 0; index < points.size(); ++index) {
        const double outside = outsideMetres[index];
        const double relief = (edgeHeights[index] - planeAt(edges[index])) *
                              (1 - glm::smoothstep(0.0, 0.3 * sideMetres_, outside));
        const double share = smallness() * glm::smoothstep(0.0, 0.5 * dem_.cellMetres(), outside);
        heights[index] += static_cast<float>(share * (planeAt(points[index]) + relief - heights[index]));
    }
}

double Hillside::planeAt(dvec2 point) const {
    const double mostMetres = glm::length(gradient_) * (1.5 * sideMetres_ + 100) + 1e-3;
    return centre_.z + mostMetres * std::tanh(glm::dot(gradient_, point - dvec2(centre_)) / mostMetres);
}

}  // namespace verdure
