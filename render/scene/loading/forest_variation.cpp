#include "render/scene/loading/forest_variation.hpp"

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure {

ForestVariation::ForestVariation(const JsonReader& object) : textHash_(hashBytes(object.json().dump())) {
    object.allowOnly({"species", "cover", "height_scale"});
    if (const auto species = object.find("species")) species_ = readSpeciesShares(*species);
    if (const auto cover = object.find("cover")) cover_ = cover->number({0, 1});
    if (const auto scale = object.find("height_scale")) heightScale_ = scale->number(kHeightScales);
}

SceneFile ForestVariation::appliedTo(SceneFile file) const {
    Forest& forest = file.forest;
    file.textHash = hashValues(file.textHash, textHash_);
    forest.heightScale = heightScale_.value_or(forest.heightScale);
    if (!species_.empty()) {
        forest.species = species_;
        forest.regional = false;
    }
    if (std::holds_alternative<RasterCover>(forest.cover) && cover_)
        throw InputError("forest.cover: the scene's cover comes from a raster, so it cannot vary");
    if (auto* noise = std::get_if<NoiseCover>(&forest.cover)) {
        noise->fraction = cover_.value_or(noise->fraction);
        noise->regional &= forest.regional && !cover_;
    } else if (cover_) {
        forest.cover = EvenCover{*cover_};
        forest.regional |= forest.species.empty();
    }
    return file;
}

}  // namespace verdure
