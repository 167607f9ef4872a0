#include "render/terrain/lattice.hpp"

#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

/// From rises along the ground space's axes to those in the level frame.
void levelGradients(const GroundSpace& space, GroundLattice& ground) {
    constexpr double kEvenMetres = 4096;  // Across this, the stretch changes by less than a thousandth.
    const bool even = glm::distance(ground.points.front(), ground.points.back()) < kEvenMetres;
    glm::dmat2 unitsPerMetre(1);
    for (size_t index = 0; index < ground.points.size(); ++index) {
        if (index == 0 || !even) unitsPerMetre = glm::inverse(space.metresPerUnit(ground.points[index]));
        ground.gradients.values()[index] = unitsPerMetre * dvec2(ground.gradients.values()[index]);
    }
}

}  // namespace

std::vector<dvec2> latticePoints(const Box2& box, int cells, int border) {
    const dvec2 step = box.size() / static_cast<double>(cells);
    std::vector<dvec2> points;
    points.reserve(square<size_t>(cells + 1 + 2 * border));
    for (int y = -border; y <= cells + border; ++y) {
        for (int x = -border; x <= cells + border; ++x) points.push_back(box.min + dvec2(x, y) * step);
    }
    return points;
}

GroundLattice sampleGround(const Scene& scene, const Box2& box, int cells) {
    const ivec2 size(cells + 1);
    GroundLattice ground{latticePoints(box, cells), Grid<float>(size), Grid<vec2>(size),
                         box.size().x / cells};
    Grid<float> bordered(size + 2);
    bordered.values() = groundHeights(scene, latticePoints(box, cells, 1), ground.spacingMetres);
    const auto run = static_cast<float>(2 * ground.spacingMetres);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            ground.heights.at(x, y) = bordered.at(x + 1, y + 1);
            ground.gradients.at(x, y) = vec2(bordered.at(x + 2, y + 1) - bordered.at(x, y + 1),
                                             bordered.at(x + 1, y + 2) - bordered.at(x + 1, y)) /
                                        run;
        }
    }
    if (scene.planet) levelGradients(*scene.ground, ground);
    return ground;
}

}  // namespace verdure
