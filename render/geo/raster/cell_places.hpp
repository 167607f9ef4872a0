#pragma once

#include "render/geo/raster/ground_raster.hpp"

namespace verdure {

/// Where the centres of a window of a raster's cells lie in the ground space. PROJ is slow, so it is asked
/// only on a coarse lattice.
class CellPlaces {
public:
    /// The cells are 2^level times as wide as the file's.
    CellPlaces(const GroundRaster& raster, int level, ivec2 origin, ivec2 size) : lattice_(size / kStep + 2) {
        for (int y = 0; y < lattice_.height(); ++y) {
            for (int x = 0; x < lattice_.width(); ++x) {
                const dvec2 ground =
                    raster.groundOf((dvec2(origin + kStep * ivec2(x, y)) + 0.5) * std::ldexp(1.0, level));
                lattice_.at(x, y) = isFinite(ground) ? ground : dvec2(0);
            }
        }
    }

    std::vector<dvec2> of(std::span<const ivec2> cells) const {
        std::vector<dvec2> points;
        for (const ivec2 cell : cells) points.push_back(lattice_.bilinear(vec2(cell) / float{kStep}));
        return points;
    }

private:
    static constexpr int kStep = 16;

    Grid<dvec2> lattice_;
};

}  // namespace verdure
