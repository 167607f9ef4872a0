#pragma once

#include <string>

namespace verdure {

/// The data flags that say how to read the DEM, and what lies on it. As typed; empty where not given.
struct GroundFlags {
    std::string band;
    std::string zUnit;
    std::string nodata;
    std::string encoding;
    std::string heightRange;
    std::string imagery;
    std::string clumps;

    bool describeDem() const { return !(band + zUnit + nodata + encoding + heightRange).empty(); }
};

}  // namespace verdure
