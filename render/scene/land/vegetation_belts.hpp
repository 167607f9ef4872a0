// First guesses at what grows where, for data that do not say.
#pragma once

#include <string>
#include <vector>

namespace verdure {

/// Altitudes above the sea, in rising order.
struct VegetationBelts {
    double coniferLineMetres;  ///< Where broadleaves give way.
    double treeLineMetres;
    double snowLineMetres;  ///< In summer.
};

VegetationBelts vegetationBeltsAt(double latitudeDegrees);

struct SpeciesMix {
    std::vector<std::string> names;  ///< Of built-in species, from the lowest belt up.
    bool zoned = false;              ///< Whether they come from more than one belt.
};

SpeciesMix likelySpecies(double latitudeDegrees, double lowMetres, double highMetres);

}  // namespace verdure
