#include "server/cli/init_data.hpp"

#include "render/core/error.hpp"
#include "render/drafting/box_cut.hpp"
#include "render/places/place_draft.hpp"
#include "render/places/place_rasters.hpp"
#include "server/cli/named_inputs.hpp"

namespace verdure::cli {

namespace fs = std::filesystem;

InitData::InitData(const InitOptions& options) : options_(options), flags_(options.data) {
    if (options.at.empty() && !options.radius.empty())
        throw InputError("--radius is that of a place, and there is no --at");
    if (!options.bbox.empty()) cutToBox();
    if (!options.at.empty()) copyPlace();
}

SceneDraft InitData::draft(std::optional<dvec2> origin) const {
    if (!place_) return draftScene(flags_, options_.output, origin);
    return draftPlace(place_->place, place_->sources, place_->folder, flags_, options_.output);
}

void InitData::keepRasters() {
    for (RasterFolder& folder : folders_) folder.keep();
}

void InitData::cutToBox() {
    const BoxCut cut(flags_, {"bbox", options_.bbox});
    flags_ = cut.writeInto(folders_.emplace_back(options_.output, cut.stamp()).path());
}

void InitData::copyPlace() {
    Place place = placeAt({"at", options_.at});
    if (!options_.radius.empty())
        place.radiusMetres = Argument{"radius", options_.radius}.number(kPlaceRadiusMetres);
    if (flags_.dem.empty() && flags_.ground.describeDem())
        throw InputError("the flags that describe a DEM are for a --dem of your own, and none is given");
    PlaceSources sources = readPlaceSources(options_.places);
    const PlaceRasters rasters = placeRasters(place, sources);
    const fs::path& cached = rasters.folder.path;
    const fs::path& folder = folders_.emplace_back(options_.output, cached.filename().string()).path();
    fs::copy(cached, folder, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    if (flags_.trees.canopyHeight.empty() && !fs::exists(folder / kCanopyFiles.level(0)))
        warnOfNoCanopy(rasters.canopyFailure);
    place_ = {place, std::move(sources), folder};
}

}  // namespace verdure::cli
