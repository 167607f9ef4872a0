#include "render/inventory/allometry.hpp"

#include <limits>

namespace verdure {
namespace {

constexpr float kBreastHeightMetres = 1.3F;
/// Old trees go on thickening, but get no taller than this times their species' stand height.
constexpr float kTallestShare = 1.4F;

/// Meyer's (1940) curve, which levels off, through the species' mature tree.
float heightFromTrunk(const Species& species, const PlantSize& mature, float dbhCentimetres) {
    const float rise = kTallestShare * mature.heightMetres - kBreastHeightMetres;
    if (mature.heightMetres <= kBreastHeightMetres || mature.dbhCentimetres <= 0)
        return species.standHeightMetres;
    const float leftWhenMature = 1 - (mature.heightMetres - kBreastHeightMetres) / rise;
    return kBreastHeightMetres +
           rise * (1 - std::pow(leftWhenMature, dbhCentimetres / mature.dbhCentimetres));
}

/// The inverse of the crown's power law in `typicalSize`.
float heightFromCrown(const PlantSize& mature, float crownMetres) {
    return mature.heightMetres *
           std::min(std::pow(crownMetres / mature.crownDiameterMetres, 4.0F / 3), kTallestShare);
}

}  // namespace

PlantSize completedSize(const Species& species, PlantSize known, float openness) {
    float height = known.heightMetres;
    if (height == 0) {
        const PlantSize mature = typicalSize(species, species.standHeightMetres, 0);
        height = mature.heightMetres;
        if (known.crownDiameterMetres > 0)
            height = heightFromCrown(typicalSize(species, height, openness), known.crownDiameterMetres);
        if (known.dbhCentimetres > 0) height = heightFromTrunk(species, mature, known.dbhCentimetres);
    }
    if (known.crownDiameterMetres > 0 && known.dbhCentimetres > 0)
        return {height, known.crownDiameterMetres, known.dbhCentimetres};
    const PlantSize usual = typicalSize(species, height, openness);
    return {height, known.crownDiameterMetres > 0 ? known.crownDiameterMetres : usual.crownDiameterMetres,
            known.dbhCentimetres > 0 ? known.dbhCentimetres : usual.dbhCentimetres};
}

float widestCrownMetres(const Species& species, float dbhCentimetres) {
    constexpr float kCrownByTrunk = 0.6F;  // It is the ratio of their powers in `typicalSize`.
    const PlantSize open = typicalSize(species, species.standHeightMetres, 1);
    if (open.dbhCentimetres <= 0) return std::numeric_limits<float>::infinity();
    return open.crownDiameterMetres * std::pow(dbhCentimetres / open.dbhCentimetres, kCrownByTrunk);
}

bool hasFullCrown(const Species& species, const PlantSize& size) {
    constexpr float kYoungShare = 0.35F;
    return size.heightMetres < kYoungShare * species.standHeightMetres ||
           size.crownDiameterMetres > typicalSize(species, size.heightMetres, 0.5F).crownDiameterMetres;
}

}  // namespace verdure
