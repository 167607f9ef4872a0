#include "render/terrain/layers/layers.hpp"

#include <utility>
#include "render/terrain/edited_land.hpp"

namespace verdure {
namespace {

class EditLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        editGrass(scene, sites.points, lands);
    }

    /// The stands change only after the land is painted, since a felling leaves the forest's floor, and no
    /// meadow.
    void finishTile(const Scene& scene, const TileInTheMaking& draft) const override {
        if (!scene.edits) return;
        const auto& [ground, lands, stands, tile, outside] = draft;
        const StandEdits edits(scene, tile.key.quad.box());
        for (size_t index = 0; index < ground.points.size(); ++index) {
            float& shelter = stands.shelter.values()[index];
            const float unedited = std::exchange(shelter, edits.shelter(ground.points[index], shelter));
            stands.cover.values()[index] *= edits.kept(ground.points[index]);
            uint8_t& litter = tile.soft.values()[index].b;
            const bool sown = tile.soft.values()[index].r == 255;
            if (shelter < unedited && !sown)
                litter = std::max(litter, quantised(vec4(unedited / gpu::kShelterOfLitter)).r);
        }
    }
};

}  // namespace

LayerPointer editLayer() {
    return std::make_shared<EditLayer>();
}

}  // namespace verdure
