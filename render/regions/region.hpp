// One of the Earth's vegetation regions, as config/regions/ describes it. See docs/regions.md.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/core/json_reader.hpp"
#include "shaders/climate.h"

namespace verdure {

using gpu::Climate;

/// Each built-in species' share of the cover. The shares need not add up to 1.
using TreeShares = std::map<std::string, float>;

/// The woods between two altitudes.
struct Belt {
    float topMetres;
    float cover;  ///< The mean over the land, where no data say.
    float heightMetres;
    TreeShares trees;
};

/// What takes one role in the rules of the undergrowth.
struct Understorey {
    std::string species;
    float abundance;  ///< It multiplies the rule's numbers.
};

struct Fields {
    float sideMetres;
    float hedgedShare;  ///< Of their borders.
    bool followCompass;
};

/// The part of a local scene that blends with its neighbours'.
struct Setting {
    Climate climate{};
    /// The soil's brightness and redness, and then the rock's: see mineralTint.
    vec4 minerals{0};
    float bedding = 0;
    float silt = 0;        ///< From 0 for clear water to 1 for the brown water of a great lowland river.
    float grassCover = 0;  ///< This and the next two are of open land.
    float flowers = 0;
    float shrubs = 0;
    vec3 shrubColour{0};
    float tidal = 0;  ///< It is 1 where the lowest land stands in the sea.

    void add(const Setting& other, float weight);
    /// From 0, where trees gather into woods and clearings, to 1, where drought keeps them apart.
    float scatteredShare() const;
};

struct Region {
    std::string name;
    std::vector<std::vector<dvec2>> outlines;  ///< In longitude and latitude.
    std::string koppen;
    float latitudeDegrees;  ///< Where the setting's temperatures hold.
    Setting setting;
    std::vector<Belt> belts;  ///< From the lowest up. The last has no top.
    TreeShares byWater;
    TreeShares gardens;
    std::string grass;                               ///< The name of a built-in meadow.
    std::map<std::string, Understorey> understorey;  ///< By role. A role that is left out stays empty.
    Fields fields;

    /// It is colder towards the pole.
    Setting settingAt(double atLatitudeDegrees) const;
    size_t beltAt(float altitudeMetres) const;
    /// The trees of the belts that reach between two altitudes.
    TreeShares treesBetween(float lowMetres, float highMetres) const;
    /// The belts' cover, which changes smoothly from one to the next.
    float coverAt(float altitudeMetres) const;
    /// The region's own class, unless the altitude makes it colder.
    std::string koppenAt(const Climate& climate, float altitudeMetres) const;
};

Region readRegion(std::string name, const JsonReader& file);

}  // namespace verdure
