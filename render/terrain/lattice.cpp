#include "render/terrain/lattice.hpp"

#include "render/terrain/height_field.hpp"

namespace verdure {

std::vector<dvec2> latticePoints(const Box2& box, int cells, int border) {
    const dvec2 step = box.size() / static_cast<double>(cells);
    std::vector<dvec2> points(square<size_t>(cells + 1 + 2 * border));
    auto point = points.begin();
    for (int y = -border; y <= cells + border; ++y) {
        for (int x = -border; x <= cells + border; ++x) *point++ = box.min + dvec2(x, y) * step;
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
    scene.ground->levelGradients(ground.points, ground.gradients.values());
    return ground;
}

}  // namespace verdure
