#include "render/species/mesh/stump.hpp"

#include "render/core/noise.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/mesh/solid_levels.hpp"
#include "render/species/mesh/tube_mesh.hpp"
#include "render/species/paint/bark_texture.hpp"

namespace verdure {
namespace {

constexpr int kSides = 30;
constexpr int kRoots = 5;
constexpr float kGrowthRings = 24;
constexpr float kBuriedShare = 0.6F;  ///< Of its height, so that none floats on a slope.

PlantMaterial paintFace(const BarkRecipe& bark, uint32_t seed) {
    PlantMaterial face{Image(ivec2(kMaterialTexels)),
                       Image(ivec2(kMaterialTexels), u8vec4(128, 128, 255, 255))};
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) {
            const dvec2 at = 2.0 * (dvec2(x, y) + 0.5) / double{kMaterialTexels} - 1.0;
            const auto radius = static_cast<float>(glm::length(at));
            const float lateWood = square(
                glm::fract(kGrowthRings * (square(radius) + radius) / 2 + 0.8F * perlin(3.0 * at, seed)));
            const float sawMarks = 0.15F * perlin(at * dvec2(1.5, 40), seed + 1);
            const vec3 heart =
                glm::mix(vec3(0.75F, 0.6F, 0.5F), vec3(1), glm::smoothstep(0.45F, 0.65F, radius));
            const vec3 wood = bark.twigColour * heart * (1.1F - 0.4F * lateWood + sawMarks);
            face.albedo.at(x, y) = srgbFromLinear(radius > 0.92F ? bark.colour : wood);
        }
    }
    return face;
}

PlantPart finished(TubeMesh mesh, int material) {
    mesh.part.material = material;
    simplifySolid(mesh.part, std::move(mesh.indices), {600, 400, 240, 120, 60});
    return std::move(mesh.part);
}

}  // namespace

std::vector<PlantMaterial> paintStump(const BarkRecipe& bark, uint32_t seed) {
    return {paintBark(bark, seed), paintFace(bark, seed)};
}

std::vector<PlantPart> meshStump(const PlantRecipe& recipe, const PlantSize& size, Random& random) {
    const uint32_t seed = random.bits();
    const auto outwardAt = [](float turn) { return vec2(std::cos(kTurn * turn), std::sin(kTurn * turn)); };
    const auto side = [&](float turn, float along) {
        const float rise = glm::mix(-kBuriedShare, 1.0F, along);
        const float root =
            saturate(0.5F + 1.2F * perlin({2 * kRoots * glm::fract(turn), 0.4}, seed, {2 * kRoots, 0}));
        const float flare = 1 + 0.1F * root + (0.15F + 0.7F * root) * square(square(saturate(1 - rise)));
        return SurfacePoint{
            {size.crownDiameterMetres / 4 * flare * outwardAt(turn), rise * size.heightMetres},
            {2 * turn, rise * size.heightMetres / kBarkRepeatMetres},
            glm::mix(recipe.bark.footTint, vec3(1), saturate(1.5F * rise))};
    };
    TubeMesh bark;
    bark.addTube({kSides, 10}, side);
    TubeMesh face;
    face.addTube({kSides, 1}, [&](float turn, float inward) {
        return SurfacePoint{{(1 - inward) * vec2(side(turn, 1).position), size.heightMetres},
                            0.5F + 0.49F * (1 - inward) * outwardAt(turn),
                            vec3(1)};
    });
    return {finished(std::move(bark), 0), finished(std::move(face), 1)};
}

}  // namespace verdure
