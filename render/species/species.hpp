// What a stand needs to know of a species. Its shape and textures are in plant_model.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "render/core/math.hpp"

namespace verdure {

enum class PlantKind : uint8_t { Tree, Shrub, Snag, Object };

struct PlantSize {
    float heightMetres;
    float crownDiameterMetres;
    float dbhCentimetres;  ///< Trunk diameter at 1.3 m; 0 for what has no trunk.
};

/// Mean reflectance of the leaves through the year, in linear RGB.
struct LeafColours {
    vec3 spring{0};
    vec3 summer{0};   ///< What the foliage textures average to.
    vec3 autumnA{0};  ///< Each tree turns to a colour of its own between these two.
    vec3 autumnB{0};
};

/// A Chapman-Richards curve: at an age of t years, a tree has (1 - exp(-rate × t))^shape of its final height.
struct HeightCurve {
    float ratePerYear = 0.0237F;
    float shape = 1.4F;
};

/// How to make the models: a generator's parameters, or an imported model.
struct PlantRecipe;

struct Species {
    std::string name;
    std::string latinName;
    PlantKind kind = PlantKind::Tree;
    float standHeightMetres = 0;  ///< Of a canopy tree in a mature stand.
    HeightCurve heightCurve;
    bool deciduous = false;
    LeafColours leafColours;
    float leafTransmission = 0;  ///< Light that passes through a leaf, over the light it reflects.
    float flexibility = 1;       ///< Sway in wind, relative to a spruce's; 0 for a boulder.
    int forestVariants = 1;      ///< Variants below this number grew in a stand...
    int variants = 1;            ///< ...and variant_choice.hpp tells what the rest are.
    uint64_t contentHash = 0;    ///< Of everything that the models are made from.
    bool keepsBakes = true;      ///< False for a plant of one request, which must leave nothing on the disk.
    std::shared_ptr<const PlantRecipe> recipe;
};

/// The usual crown and trunk at a height. `openness` is 0 inside a closed stand and 1 in a field.
PlantSize typicalSize(const Species& species, float heightMetres, float openness);

std::vector<std::string> builtInSpeciesNames();

/// True for the extensions of plant models: glTF, GLB and OBJ, in any letter case.
bool isModelFile(const std::filesystem::path& path);

/// `source` is a built-in name, or the path from `folder` of a species file or a plant model.
/// Any fault, in textures and limits too, is an InputError here, so that building models cannot fail.
Species loadSpecies(const std::string& source, const std::filesystem::path& folder = {});

}  // namespace verdure
