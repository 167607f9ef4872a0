#include "render/terrain/lattice.hpp"

#include "render/core/lanes.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

/// Cuts each cell of a square grid into `parts` each way, by bilinear interpolation.
VERDURE_WIDEST_VECTORS std::vector<float> refined(const Grid<float>& coarse, int parts) {
    const int side = (coarse.width() - 1) * parts + 1;
    const auto shareOf = [&](int part) { return static_cast<float>(part) / static_cast<float>(parts); };
    Grid<float> fine{ivec2(side)};
    for (int row = 0; row < coarse.height(); ++row) {
        for (int column = 0; column < coarse.width(); ++column) {
            for (int part = 0; part < parts && column * parts + part < side; ++part)
                fine.at(column * parts + part, row * parts) =
                    glm::mix(coarse.at(column, row), coarse.clamped(column + 1, row), shareOf(part));
        }
    }
    for (int y = 0; y < side; ++y) {
        const int part = y % parts;
        for (int x = 0; x < side && part > 0; ++x)
            fine.at(x, y) = glm::mix(fine.at(x, y - part), fine.at(x, y - part + parts), shareOf(part));
    }
    return std::move(fine.values());
}

}  // namespace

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

std::vector<float> fromEveryNth(const GroundLattice& ground, int stride, const PointField& field) {
    if (stride == 1) return field(ground.points);
    const int cells = (ground.heights.width() - 1) / stride;
    Grid<float> coarse(ivec2(cells + 1));
    coarse.values() = field(latticePoints({ground.points.front(), ground.points.back()}, cells));
    return refined(coarse, stride);
}

std::vector<float> noiseOn(const Scene& scene, const GroundLattice& ground, uint32_t seed,
                           const Fractal& fractal) {
    constexpr double kSamplesPerWave = 3;
    const int cells = ground.heights.width() - 1;
    const double finestMetres = std::ldexp(fractal.wavelength, 1 - fractal.octaves);
    int stride = 1;
    while (cells % (2 * stride) == 0 && 2 * stride * ground.spacingMetres * kSamplesPerWave <= finestMetres)
        stride *= 2;
    return fromEveryNth(ground, stride, [&](std::span<const dvec2> points) {
        return scene.ground->noiseAt(points, seed, fractal, ground.spacingMetres);
    });
}

}  // namespace verdure
