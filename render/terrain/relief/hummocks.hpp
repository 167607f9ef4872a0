// Relief that is finer than a DEM's cells, or than the last octave of noise terrain.
#pragma once

#include <span>
#include <vector>
#include "render/terrain/relief.hpp"

namespace verdure {

constexpr double kLongestHummockMetres = 11;
constexpr double kShortestHummockMetres = 0.9;

/// How far the ground may stray between samples, for each metre of their spacing.
constexpr float kUnseenRelief = 0.3F;

/// Where some points lie among the hummocks.
struct HummockSites {
    double wavelengthMetres;
    std::vector<dvec2> inWavelengths;  ///< The hummocks are 0 at whole coordinates.
    std::vector<float> steepness;      ///< From 0 on gentle ground to 1 on steep ground, which is rougher.
};

/// Makes the hummocks of one local scene.
class Hummocks {
public:
    explicit Hummocks(const Scene& scene);

    /// Metres to add to the land's heights.
    std::vector<float> at(std::span<const dvec2> points, double spacingMetres, HummockSites sites) const;

private:
    uint32_t seed_;
    std::shared_ptr<const LandCover> landCover_;  ///< Stony classes are rough. It may be null.
};

uint32_t hummockSeedOf(const Scene& scene);

/// See Relief::unseenMetres. Land with hummocks never strays much further than its whole range of heights.
float unseenMetresOf(const HeightStatistics& land, float slope, double spacingMetres);

}  // namespace verdure
