#include "render/terrain/relief/hillside.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

/// A few hundred of the DEM's points, from all over it.
std::vector<dvec3> samplesOf(const GroundRaster& dem) {
    constexpr int kMostAcross = 24;
    const Grid<float>& cells = dem.survey().cells();
    const ivec2 step = glm::max(cells.size() / kMostAcross, 1);
    std::vector<dvec3> samples;
    for (int y = step.y / 2; y < cells.height(); y += step.y) {
        for (int x = step.x / 2; x < cells.width(); x += step.x) {
            const dvec2 pixel = (dvec2(x, y) + 0.5) * std::ldexp(1.0, dem.survey().level());
            if (!std::isnan(cells.at(x, y))) samples.emplace_back(dem.groundOf(pixel), cells.at(x, y));
        }
    }
    return samples;
}

}  // namespace

// The plane is a least-squares fit.
Hillside::Hillside(const GroundRaster& dem)
    : sideMetres_(dem.cellMetres() * std::max(dem.file().size().x, dem.file().size().y)) {
    const std::vector<dvec3> samples = shareAt(1e9F) > 0 ? samplesOf(dem) : std::vector<dvec3>();
    centre_.z = samples.empty() ? dem.survey().mean : 0;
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

float Hillside::shareAt(float outsideMetres) const {
    const double smallness = 1 - glm::smoothstep(900.0, 1800.0, sideMetres_);
    return static_cast<float>(smallness * glm::smoothstep(0.0, 0.2 * sideMetres_, double{outsideMetres}));
}

float Hillside::heightAt(dvec2 point) const {
    const double mostMetres = glm::length(gradient_) * (0.5 * sideMetres_ + 250) + 1e-3;
    return static_cast<float>(
        centre_.z + mostMetres * std::tanh(glm::dot(gradient_, point - dvec2(centre_)) / mostMetres));
}

}  // namespace verdure
