// Fields with their margins and hedges, and the streets and yards of towns.
#include "render/core/hash.hpp"
#include "render/core/noise.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/layers/layers.hpp"
#include "render/terrain/parcels.hpp"

namespace verdure {
namespace {

constexpr float kMarginMetres = 3.5F;
constexpr float kHedgeMetres = 2.2F;
constexpr float kHedgeTreeMetres = 5;
constexpr float kStreetMetres = 4.5F;
constexpr float kBlockMetres = 70;
constexpr float kYardMetres = 14;
constexpr float kPavedYards = 0.6F;  ///< The share of yards that are paved in a town's middle.

uint32_t fieldSeedOf(const Scene& scene) {
    return hashOf(scene.file.seed, 0xf1e1d);
}

/// Returns 1 where a lattice shows single parcels, and 0 where it can only have their mean.
float detailOf(float sideMetres, double spacingMetres) {
    return 1 - glm::smoothstep(0.3F, 0.7F, static_cast<float>(spacingMetres) / sideMetres);
}

/// Where a use has only a share of the land, it takes whole parcels.
float takenBy(float share, uint32_t id) {
    return saturate(0.5F + 5 * (share - glm::mix(0.12F, 0.88F, unitFloat(hashOf(id, 1)))));
}

/// One point of farmland.
struct Field {
    Parcel parcel;
    float share;   ///< How far it is a field at all.
    float hedged;  ///< How far its nearest border has a hedge.
    float detail;
};

Field fieldAt(const Scene& scene, dvec2 point, double spacingMetres, const Fields& fields, float crops) {
    const float detail = detailOf(fields.sideMetres, spacingMetres);
    if (detail == 0) return {{.borderMetres = fields.sideMetres / 4}, crops, fields.hedgedShare, 0};
    const Parcel parcel = parcelAt(point, fields, fieldSeedOf(scene));
    const float hedged = unitFloat(mixBits(parcel.borderId)) < fields.hedgedShare ? 1 : 0;
    return {parcel, glm::mix(crops, takenBy(crops, parcel.id), detail), hedged * saturate(3 * crops), detail};
}

void sow(Land& land, const Field& field, float spacingMetres) {
    land.crop = field.share * (1 - shareOnBorder(field.parcel, kMarginMetres, spacingMetres));
    land.tone = glm::mix(0.5F, unitFloat(field.parcel.id), field.detail);
    land.rowRadians = field.parcel.radians;
    land.hedge = field.hedged * shareOnBorder(field.parcel, kHedgeMetres, spacingMetres);
    land.flowers = glm::mix(land.flowers, 0.0F, land.crop);
    land.shrubs *= 1 - land.crop;
}

Parcel blockAt(const Scene& scene, dvec2 point, const Fields& fields) {
    return parcelAt(point, {kBlockMetres, 0, fields.followCompass}, fieldSeedOf(scene) + 2);
}

/// Streets part the blocks. Within those, each lot is a garden or is paved.
void pave(Land& land, const Parcel& block, dvec2 point, double spacingMetres) {
    const float town = land.uses.of(LandUse::Town);
    const dvec2 along(std::cos(block.radians), std::sin(block.radians));
    const ivec2 lot(glm::floor(dvec2(glm::dot(point, along), glm::dot(point, dvec2(-along.y, along.x))) /
                               double{kYardMetres}));
    const uint32_t id = hashOf(block.id, lot.x, lot.y);
    const float detail = detailOf(kYardMetres, spacingMetres);
    const float yard = glm::mix(kPavedYards * town, takenBy(kPavedYards * town, id), detail);
    const float street =
        saturate(6 * town - 0.3F) * shareOnBorder(block, kStreetMetres, static_cast<float>(spacingMetres));
    land.paved = glm::mix(yard, 1.0F, street);
    land.tone = (1 - street) * glm::mix(0.6F, 0.2F + 0.8F * unitFloat(id), detail);
    land.grass *= 1 - land.paved;
    land.flowers *= 1 - land.paved;
}

class SettlementLayer final : public LandLayer {
public:
    /// Trees stand in the hedges, and keep out of the crops and the streets.
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        constexpr float kHedgeCover = 0.55F;
        if (scene.cover) return;  // A raster of cover has the real hedges.
        const std::vector<ClassTraits> traits = classTraitsAt(scene, sites.points, sites.spacingMetres);
        const std::vector<const Region*> regions = scene.regions->regionsAt(sites.points);
        const auto spacing = static_cast<float>(sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index) {
            const UseShares& uses = traits[index].uses;
            const dvec2 point = sites.points[index];
            if (uses.of(LandUse::Town) > 0.1F)
                cover[index] *=
                    1 - shareOnBorder(blockAt(scene, point, regions[index]->fields), kStreetMetres, spacing);
            if (uses.of(LandUse::Crops) <= 0) continue;
            const Field field =
                fieldAt(scene, point, spacing, regions[index]->fields, uses.of(LandUse::Crops));
            const float tall = kHedgeCover * square(unitFloat(hashOf(field.parcel.borderId, 1))) + 0.12F;
            cover[index] =
                std::max(cover[index] * (1 - field.share),
                         tall * field.hedged * shareOnBorder(field.parcel, kHedgeTreeMetres, spacing));
        }
    }

    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<const Region*> regions = scene.regions->regionsAt(sites.points);
        for (size_t index = 0; index < lands.size(); ++index) {
            Land& land = lands[index];
            const dvec2 point = sites.points[index];
            const Fields& fields = regions[index]->fields;
            const float crops = land.uses.of(LandUse::Crops);
            if (land.uses.of(LandUse::Town) > crops) {
                pave(land, blockAt(scene, point, fields), point, sites.spacingMetres);
            } else if (crops > 0) {
                sow(land, fieldAt(scene, point, sites.spacingMetres, fields, crops),
                    static_cast<float>(sites.spacingMetres));
            }
        }
    }
};

}  // namespace

LayerPointer settlementLayer() {
    return std::make_shared<SettlementLayer>();
}

}  // namespace verdure
