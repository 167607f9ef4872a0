// A plant's geometry and textures, in metres, with the foot of the trunk at the origin and z up.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/core/image.hpp"
#include "render/species/species.hpp"

namespace verdure {

constexpr int kMaterialTexels = 512;

/// Both maps are kMaterialTexels square and repeat. v = 0 is the first row.
struct PlantMaterial {
    Image albedo;          ///< sRGB reflectance; alpha is the mask.
    Image normal;          ///< RGB is 0.5 + 0.5 n, where n.x points along +u and n.y along +v.
    bool foliage = false;  ///< Lets light through, flutters, and follows the seasons.
};

/// A vertex lies at anchor + offset. The renderer scales the offset alone, to fit a trunk's
/// diameter, to round a prism, and to let a few large cards stand in for many.
struct PlantVertex {
    vec3 anchor{0};  ///< On a stem's axis, or at a card's centre.
    vec3 offset{0};
    vec3 normal{0, 0, 1};       ///< The unit normal of the surface itself; either side may be seen.
    vec3 crownNormal{0, 0, 1};  ///< For foliage: outwards from its cluster and its crown.
    vec2 uv{0};
    vec3 colour{1};         ///< Multiplies the albedo; each channel is at most 4.
    float branchReach = 0;  ///< Metres from the trunk along the limb that carries it; 0 on the trunk.
    float branchPhase = 0;  ///< In [0, 1), the same for all that one limb carries.
    float random = 0;       ///< In [0, 1), the same across one card.
};

enum class PartShape : uint8_t {
    /// Three-sided prisms that tessellation may round. Each face is the six indices (a, b, c, a, c, d):
    /// a to b goes anticlockwise round the lower ring, and d to c round the upper one.
    Stems,
    Twigs,  ///< Prisms too thin to be worth rounding.
    Foot,   ///< The fluted skin round the foot of a trunk. It thickens as stems do, and is never rounded.
    Cards,  ///< Two-sided and alpha-tested.
    Solid,  ///< Any other opaque triangles.
};

constexpr int kMeshLevels = 5;

struct PartLevel {
    std::vector<uint32_t> indices;  ///< Triangles; may be empty.
    float offsetScale = 1;          ///< Enlarges the cards that remain, to keep the crown's cover.
};

struct PlantPart {
    PartShape shape = PartShape::Solid;
    int material = 0;
    std::vector<PlantVertex> vertices;
    std::array<PartLevel, kMeshLevels> levels;  ///< Finest first.
};

struct PlantModel {
    PlantSize size{};  ///< As built: its true height and trunk, and the crown diameter aimed at.
    std::vector<PlantPart> parts;
    bool hasCrown = true;  ///< False if its diameter is a length or a span, and says nothing of its cover.
};

/// Shared by all the variants of a species.
std::vector<PlantMaterial> buildMaterials(const Species& species);

/// `leafless` gives a deciduous plant's winter form: the same wood, with cards of bare twigs.
PlantModel buildModel(const Species& species, int variant, bool leafless);

}  // namespace verdure
