#pragma once

#include "render/storage/ambience_storage.hpp"
#include "render/storage/grass_storage.hpp"
#include "render/storage/model_storage.hpp"
#include "render/storage/plant_storage.hpp"
#include "render/storage/sky_storage.hpp"
#include "render/storage/terrain_storage.hpp"

namespace verdure {

/// What all the pieces of a picture share, on the device: its light, its weather and its plants' models.
struct FrameSetting : gl::Bindings {
    const PreparedPicture& picture;
};

/// A setting, with one plan's terrain, plants and grass.
struct World : FrameSetting, DecidedPlan {};

/// Keeps on the device all that plans draw. What it returns is good until it next stores one of that kind.
class FrameStorage {
public:
    explicit FrameStorage(SpareSlots spareTiles)
        : skies_(spareTiles), terrain_(spareTiles), plants_(spareTiles) {}

    FrameSetting store(const PreparedPicture& picture, const Deadline& deadline) {
        return {
            ambience_.store(picture) + models_.storeViews(picture, deadline) + grass_.storeLayers(picture),
            picture};
    }

    World store(const FrameSetting& setting, const DecidedPlan& decided) {
        const FramePlan& plan = *decided.plan;
        ambience_.fitLandTo(plan, setting.picture.ambience());
        const StoredSkies skies = skies_.store(plan);
        return {{setting + skies + terrain_.store(plan, skies.layers) +
                     plants_.store(plan.plants, skies.layers) + grass_.storeClumps(plan.grass),
                 setting.picture},
                decided};
    }

    StoredMeshes storeMeshes(const FrameSetting& setting, const std::set<ModelId>& models,
                             const Deadline& deadline) {
        return models_.storeMeshes(setting.picture, models, deadline);
    }

    void setWind(const FrameSetting& setting, const Wind& wind) {
        ambience_.setWind(wind, setting.picture.view());
    }

private:
    AmbienceStorage ambience_;
    SkyStorage skies_;
    TerrainStorage terrain_;
    PlantStorage plants_;
    ModelStorage models_;
    GrassStorage grass_;
};

}  // namespace verdure
