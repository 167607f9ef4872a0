#include "render/terrain/relief/crags.hpp"

#include "render/core/hash.hpp"
#include "render/terrain/relief/bedrock.hpp"
#include "render/terrain/relief/gullies.hpp"

namespace verdure {
namespace {

constexpr double kWidestGullyMetres = 150;

}  // namespace

Crags::Crags(const SceneFile& file, double widestMetres)
    : seed_(hashOf(file.seed, 0xc4a6)),
      widestMetres_(std::min(widestMetres, kWidestGullyMetres)),
      treeLineMetres_(static_cast<float>(file.forest.treeLineMetres.value_or(1e5))),
      waterLevelMetres_(static_cast<float>(file.waterLevelMetres.value_or(-1e5))) {}

bool Crags::showAt(double spacingMetres) const {
    return widestMetres_ > std::max(kSmallestBlockMetres, spacingMetres);
}

std::vector<Craggy> Crags::among(std::span<const float> slopes, std::span<const float> heightsMetres,
                                 std::span<const float> stoniness) const {
    constexpr float kLeastSlope = 0.55F;
    constexpr float kEasingWhereBare = 0.34F;
    constexpr float kBankMetres = 25;  // No gully may dip under a lake.
    std::vector<Craggy> craggy;
    for (size_t index = 0; index < slopes.size(); ++index) {
        const float height = heightsMetres[index];
        const float alpine = saturate((height - treeLineMetres_) * 0.003F + 0.3F);
        const float steepness =
            slopes[index] + kEasingWhereBare * std::max(alpine, stoniness.empty() ? 0 : stoniness[index]);
        if (steepness <= kLeastSlope) continue;
        craggy.push_back({index, glm::smoothstep(kLeastSlope, kLeastSlope + 0.3F, steepness) *
                                     saturate((height - waterLevelMetres_) / kBankMetres)});
    }
    return craggy;
}

std::vector<float> Crags::at(std::span<const CragSite> sites, double spacingMetres) const {
    Carving carving{sites, spacingMetres, seed_};
    cutGullies(carving, widestMetres_);
    exposeBedrock(carving, buryInTalus(carving, widestMetres_), widestMetres_);
    return std::move(carving.metres);
}

}  // namespace verdure
