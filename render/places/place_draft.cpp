#include "render/places/place_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/places/place_rasters.hpp"
#include "render/places/place_view.hpp"
#include "render/request/parse.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// Drafts the scene from the finest level of each layer, so that what is chosen suits the land near the
/// point, and then widens the layers out to the horizon.
class PlaceDrafter {
public:
    PlaceDrafter(const PlaceSources& sources, const fs::path& folder, const DataFlags& own)
        : sources_(sources),
          folder_(folder),
          own_(own),
          givesElevation_(own.dem.empty()),
          givesLandCover_(own.landCover.empty() && has(kLandCoverFiles)),
          givesCanopy_(own.trees.canopyHeight.empty() && has(kCanopyFiles)) {}

    SceneDraft draft(const Place& place, const fs::path& path) const {
        SceneDraft draft = draftScene(flags(), path);
        OrderedJson json = OrderedJson::parse(draft.text);
        if (givesElevation_) {
            const auto near = openScene("", parseSceneFile(draft.text, path.string(), path.parent_path()));
            json["views"][kPlaceViewName] = requestJson(placeView(*near, place.lonLat));
            if (json["default_view"] == "aerial") json["default_view"] = kPlaceViewName;
            json["views"].erase("aerial");
            widen(json["elevation"], kElevationFiles);
        }
        if (givesLandCover_) widen(json["landcover"], kLandCoverFiles);
        json["attribution"] = attribution();
        draft.text = jsonText(json);
        return draft;
    }

private:
    bool has(LayerFiles files) const { return fs::exists(folder_ / files.level(0)); }

    static void widen(OrderedJson& layer, LayerFiles files) {
        layer["file"] = fs::path(layer["file"].get<std::string>()).replace_filename(files.whole()).string();
    }

    DataFlags flags() const {
        DataFlags flags = own_;
        if (flags.surface.empty()) flags.surface = "sphere";
        if (givesElevation_) {
            flags.dem = folder_ / kElevationFiles.level(0);
            flags.ground.zUnit = "m";
            flags.ground.nodata = "none";
        }
        if (givesLandCover_) {
            flags.landCover = folder_ / kLandCoverFiles.level(0);
            if (flags.legend.empty()) flags.legend = sources_.legend;
        }
        if (givesCanopy_) {
            flags.trees.canopyHeight = folder_ / kCanopyFiles.level(0);
            flags.trees.canopyUnit = "m";
            flags.canopyNodata = "none";
        }
        return flags;
    }

    std::string attribution() const {
        std::vector<std::string> sentences;
        const auto credit = [&](const DetailLevel& level) {
            for (const TileSource& source : level.sources) {
                if (!source.credit.empty() && !isAmong(source.credit, sentences))
                    sentences.push_back(source.credit);
            }
        };
        if (givesElevation_) std::ranges::for_each(sources_.elevation, credit);
        if (givesLandCover_) std::ranges::for_each(sources_.landCover, credit);
        if (givesCanopy_) credit(sources_.canopy);
        if (!givesCanopy_ && own_.trees.canopyHeight.empty()) sentences.emplace_back(kNoCanopyNotice);
        return fmt::format("{}.", fmt::join(sentences, ". "));
    }

    const PlaceSources& sources_;
    const fs::path& folder_;
    const DataFlags& own_;
    bool givesElevation_;
    bool givesLandCover_;
    bool givesCanopy_;
};

}  // namespace

SceneDraft draftPlace(const Place& place, const PlaceSources& sources, const fs::path& folder,
                      const DataFlags& own, const fs::path& path) {
    return PlaceDrafter(sources, folder, own).draft(place, path);
}

}  // namespace verdure
