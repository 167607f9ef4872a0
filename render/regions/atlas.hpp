// Which regions lie where on the Earth.
#pragma once

#include "render/regions/region.hpp"

namespace verdure {

/// All of config/regions/, in the order of their names.
const std::vector<Region>& allRegions();
std::vector<std::string> regionNames();
/// Throws InputError, with a suggestion, if no region has that name.
const Region& regionNamed(const std::string& name);

/// The regions that meet at a place. Away from a border there is only one.
class RegionBlend {
public:
    RegionBlend() = default;
    explicit RegionBlend(dvec2 lonLat);

    const Region& leader() const;
    /// One of the regions, each with the chance of its weight, from a number that is uniform in [0, 1).
    const Region& pick(float chance) const;
    Setting setting() const;

private:
    struct Part {
        const Region* region;
        float weight;
    };

    void addPartsAt(dvec2 lonLat, float share);

    double latitudeDegrees_ = 0;
    std::vector<Part> parts_;  ///< Their weights add up to 1.
};

}  // namespace verdure
