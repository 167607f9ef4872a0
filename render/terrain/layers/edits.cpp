#include "render/terrain/edited_grass.hpp"
#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

class EditLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        editGrass(scene, sites.points, lands);
    }
};

}  // namespace

LayerPointer editLayer() {
    return std::make_shared<EditLayer>();
}

}  // namespace verdure
