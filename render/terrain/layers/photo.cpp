#include "render/terrain/layers/layers.hpp"

namespace verdure {
namespace {

/// The colour is premultiplied, so that filtering leaves no dark rim.
u8vec4 photoPaint(const PhotoSample& photo) {
    return quantised(photo.share * vec4(glm::sqrt(photo.reflectance), 1));
}

class PhotoLayer final : public LandLayer {
public:
    void paint(const Scene& scene, const LandSites& sites, std::span<Land> lands) const override {
        const std::vector<PhotoSample> photos = scene.imagery->at(sites.points, sites.spacingMetres);
        for (size_t index = 0; index < lands.size(); ++index) {
            const PhotoSample& photo = lands[index].photo = photos[index];
            lands[index].grass *= glm::mix(1.0F, photo.greenness(), photo.share);
            lands[index].flowers *=
                1 - photo.share;  // Flowers that it does not show would change its colours.
        }
    }

    void finishTile(const Scene& /*scene*/, const TileInTheMaking& draft) const override {
        std::ranges::transform(draft.lands, draft.tile.meadow.values().begin(), photoPaint, &Land::photo);
    }
};

}  // namespace

LayerPointer photoLayer() {
    return std::make_shared<PhotoLayer>();
}

}  // namespace verdure
