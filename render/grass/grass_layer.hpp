// A scene's layers of grass and flowers. See docs/ground.md.
#pragma once

#include <optional>

#include "render/core/json_reader.hpp"
#include "render/grass/clump_texture.hpp"

namespace verdure {

constexpr size_t kMaxGrassLayers = 16;
constexpr size_t kClumpCards = 3;

/// Which density a layer follows.
enum class Habitat : uint8_t { Grass, Flowers, Shade };

struct GrassLayer {
    std::string name;
    Habitat habitat = Habitat::Grass;
    std::vector<std::string> textures;  ///< From one to kClumpCards.
    float heightMetres = 0.45F;
    float spreadMetres = 0.6F;    ///< A clump's width.
    float spacingMetres = 0.25F;  ///< At full density, a square this wide holds one clump.
    /// The mean reflectance of its foliage, or of the user's picture. By default the turf's, or the
    /// picture's.
    std::optional<vec3> colour;
    float opacity = 1;
    float alphaThreshold = 0.5F;
    float driftShare = 1;  ///< Of its habitat, over which it gathers in drifts.
    float driftMetres = 15;
    bool blades = false;  ///< Whether the nearest clumps give way to single blades.
};

/// A layer's textures, with its `colour` already applied: such foliage no longer counts as the meadow's.
struct GrassLook {
    std::vector<ClumpTexture> textures;
    float coverage;   ///< The share of a card that passes the alpha threshold.
    float turfShare;  ///< Of what passes, the share that takes the meadow's colour...
    vec3 ownColour;   ///< ...and the mean reflectance of the rest, times its share.
    uint64_t contentHash;

    size_t bytes() const { return textures.size() * square(kClumpTexels) * (sizeof(u8vec4) + 1); }
};

std::vector<GrassLayer> readGrassLayers(const JsonReader& array);
/// One of the files of config/grass/.
std::vector<GrassLayer> builtInGrassLayers(const std::string& name);

/// Layers that differ in nothing that shows here share one look, unless they name the user's own pictures.
std::shared_ptr<const GrassLook> loadGrassLook(const GrassLayer& layer, const std::filesystem::path& folder);

}  // namespace verdure
