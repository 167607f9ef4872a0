#include "render/drafting/scene_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/drafting/ground_draft.hpp"
#include "render/drafting/planet_draft.hpp"
#include "render/drafting/tree_draft.hpp"
#include "render/drafting/way_draft.hpp"
#include "render/drafting/woods_draft.hpp"
#include "render/environment/season.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/regions/atlas.hpp"
#include "render/request/parse.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/species/import/model_size.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/scouting.hpp"
#include "render/view/stand_views.hpp"
#include "render/view/unaimed_view.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

dvec2 parseLocation(const std::string& text) {
    const Argument argument{"location", text};
    const std::vector<double> degrees = argument.numbers(2, 2, "longitude,latitude");
    if (std::abs(degrees[0]) <= 180 && std::abs(degrees[1]) <= 90) return {degrees[0], degrees[1]};
    argument.failExpecting("a longitude from -180 to 180, then a latitude from -90 to 90");
}

std::string surfaceNamed(const std::string& text) {
    std::string name = lowerCase(text);
    if (name != "flat" && name != "sphere") Argument{"surface", text}.failExpecting("flat or sphere");
    return name;
}

/// Builds the file in steps, each of which may look at the scene so far.
class Drafter {
public:
    Drafter(const DataFlags& flags, const fs::path& path) : flags_(flags), path_(path) {}

    SceneDraft draft(std::optional<dvec2> origin) {
        stateFlags();
        if (origin) json_["origin"] = {origin->x, origin->y};
        stateLand();
        stateTrees(
            stateWays(flags_, groundDraft()),
            [this](const std::string& file) { return fromSceneFolder(file); }, json_);
        stateCanopy(flags_, groundDraft());
        stateGrassMap();
        const std::shared_ptr<const Scene> land = open();
        stateReadings(*land, json_);
        stateOrigin(*land);
        if (land->planet) {
            draftPlanet(*land, speciesSources(), json_, assumptions_);
            return {jsonText(json_), std::move(assumptions_)};
        }
        explainElevation(*land);
        stateSea(*land);
        explainPlace(*land);
        if (land->inventory)
            std::ranges::copy(land->inventory->report.assumed, std::back_inserter(assumptions_));
        if (land->inventory || (!isMeadow() && !leavesPhotoBare(flags_, assumptions_))) {
            chooseCover(*land);
            chooseSpecies(*land);
        }
        chooseConditions(*land);
        // A long list takes seconds to read, and neither its view nor its region depends on the choices
        // above.
        const std::shared_ptr<const Scene> scene =
            land->inventory && !land->inventory->trees.all().empty() ? land : open();
        explainRegion(*scene);
        explainTreeHeights(*scene, assumptions_);
        chooseView(*scene);
        return {jsonText(json_), std::move(assumptions_)};
    }

private:
    std::shared_ptr<const Scene> open() const {
        return openScene("", parseSceneFile(jsonText(json_), path_.string(), path_.parent_path()));
    }

    /// What is no file, such as one of GDAL's virtual paths, stays as it is.
    std::string fromSceneFolder(const std::string& file) const {
        std::error_code error;
        if (!fs::exists(file, error)) return file;
        return fs::relative(file, fs::absolute(path_).parent_path()).string();
    }

    void stateFlags() {
        json_["version"] = kSceneFileVersion;
        json_["seed"] = flags_.seed.empty() ? SceneFile{}.seed : Argument{"seed", flags_.seed}.seed();
        if (!flags_.year.empty())
            json_["year"] = Argument{"year", flags_.year}.integer({kFirstYear, kLastYear});
        if (!flags_.surface.empty()) json_["surface"] = surfaceNamed(flags_.surface);
        if (!flags_.region.empty()) json_["region"] = regionNamed(flags_.region).name;
        if (!flags_.crs.empty()) json_["crs"] = flags_.crs;
        if (!flags_.location.empty()) {
            const dvec2 lonLat = parseLocation(flags_.location);
            json_["location"] = {lonLat.x, lonLat.y};
        }
        stateWaterLevel();
        stateGround(flags_, groundDraft());
        stateCover(flags_, groundDraft());
    }

    GroundDraft groundDraft() {
        return {json_, assumptions_, [this](const std::string& file) { return fromSceneFolder(file); }};
    }

    void stateOrigin(const Scene& land) {
        json_.erase("origin");
        if (land.origin) json_["origin"] = {land.origin->x, land.origin->y};
    }

    void stateLand() {
        if (!flags_.landCover.empty()) {
            const bool builtIn = isAmong(lowerCase(flags_.legend), builtInLegendNames());
            json_["landcover"] = {
                {"file", fromSceneFolder(flags_.landCover)},
                {"legend", builtIn ? lowerCase(flags_.legend) : fromSceneFolder(flags_.legend)}};
        }
    }

    void stateWaterLevel() {
        if (lowerCase(flags_.waterLevel) == "none") {
            json_["water"]["open_sea"] = false;
        } else if (!flags_.waterLevel.empty()) {
            json_["water"]["level_m"] = Argument{"water-level", flags_.waterLevel}.number(kAltitudeMetres);
        }
    }

    void stateSea(const Scene& land) {
        const bool found = land.seaMetres || land.floodedShare > 0;
        if (found || (land.elevation && land.elevation->summary().voidShare > 0))
            json_["water"]["open_sea"] = found;
        if (land.file.waterLevelMetres) json_["water"]["level_m"] = *land.file.waterLevelMetres;
        if (land.floodedShare > 0) {
            assumptions_.push_back(fmt::format(
                "{:.0f}% of the DEM is nodata that lies under water; --water-level none fills it with land",
                100 * land.floodedShare));
        }
        if (land.seaMetres)
            assumptions_.emplace_back("the sea goes on to the horizon; water.open_sea says so");
    }

    void stateGrassMap() {
        constexpr double kMeadowMetres = 100;
        if (flags_.grassMap.empty()) return;
        json_["grass_map"]["file"] = fromSceneFolder(flags_.grassMap);
        const double metres =
            flags_.size.empty() ? kMeadowMetres : Argument{"size", flags_.size}.number({1, kMaxSceneMetres});
        if (!hasRaster()) json_["size_m"] = metres;
        if (!hasRaster() || !flags_.size.empty()) json_["grass_map"]["size_m"] = metres;
        if (!flags_.size.empty()) return;
        assumptions_.push_back(
            fmt::format("the grass map {}; --size changes that",
                        hasRaster() ? "covers the scene" : fmt::format("is {} m across", metres)));
    }

    bool hasRaster() const {
        return !(flags_.dem + flags_.cover + flags_.landCover + flags_.ground.imagery).empty() ||
               flags_.trees.nameFiles();
    }
    bool isMeadow() const {
        return !(flags_.grassMap + flags_.ground.clumps).empty() && !hasRaster() && flags_.species.empty();
    }

    void explainElevation(const Scene& land) {
        if (!land.elevation) {
            assumptions_.emplace_back("the ground is level; --dem gives it relief");
        } else if (land.elevation->summary().voidShare > 0) {
            assumptions_.push_back(
                fmt::format("elevations that are nodata, or outside {} to {} m, are voids to fill",
                            kElevationRange.low, kElevationRange.high));
        }
        if (const size_t spikes = land.elevation ? land.elevation->summary().spikes : 0; spikes > 0) {
            assumptions_.push_back(fmt::format(
                "spikes and pits of over 100 m are voids, and the DEM has {}; --nodata none keeps them",
                spikes));
        }
    }

    void explainPlace(const Scene& land) {
        if ((land.inventory || land.clumps) && hasOwnCrs(land) && flags_.location.empty()) return;
        const GroundRaster* first = land.firstLayer();
        const bool georeferenced = first != nullptr && first->file().hasGeoreference() &&
                                   (first->file().crs() || !flags_.crs.empty());
        if (georeferenced && !flags_.location.empty()) {
            assumptions_.emplace_back("--location does not apply, since the data have a place of their own");
        }
        if (!flags_.crs.empty() && (first == nullptr || first->file().crs())) {
            assumptions_.emplace_back("--crs applies only to files that carry no CRS");
        }
        if (georeferenced || !flags_.location.empty()) return;
        assumptions_.push_back(
            fmt::format("the scene lies at longitude {}, latitude {}; {}--location moves it",
                        land.file.locationLonLat.x, land.file.locationLonLat.y,
                        first != nullptr && first->file().hasGeoreference()
                            ? "its data carry no CRS: --crs gives one, or "
                            : ""));
    }

    void chooseCover(const Scene& land) {
        OrderedJson& forest = json_["forest"];
        if (coverFromInventory(land, forest, assumptions_)) return;
        if (land.cover) return;
        if (!land.landCover && !land.grassMap && flags_.species.empty()) {
            forest = OrderedJson::object();
            assumptions_.emplace_back(
                "woods are made up, as the region has them; --cover gives the real ones");
            return;
        }
        NoiseCover noise;
        if (land.landCover)
            noise.woodedShare =
                std::round(100 * saturate(land.landCover->meanTreeCover() / noise.fraction)) / 100;
        forest["cover"]["noise"] = {{"fraction", noise.fraction},
                                    {"wooded_share", noise.woodedShare},
                                    {"patch_m", noise.patchMetres}};
        if (land.landCover) {
            assumptions_.emplace_back("each class has the legend's tree cover; --cover gives the real one");
        } else {
            assumptions_.emplace_back(land.grassMap
                                          ? "woods are made up, beyond the grass map; --cover gives real ones"
                                          : "woods and clearings are made up; --cover gives the real ones");
        }
    }

    /// Opening the scene settles the lines, so the file need not state them.
    void explainRegion(const Scene& scene) {
        if (flags_.region.empty())
            assumptions_.push_back(fmt::format(
                "the region is {}, which gives the climate, the ground and the undergrowth; --region "
                "chooses another",
                scene.regions->only()->name));
        const std::optional<double> treeLine = scene.file.forest.treeLineMetres;
        const HeightStatistics heights = scene.relief->statistics();
        if (!treeLine || heights.high < *treeLine) return;
        assumptions_.push_back(
            fmt::format("trees end at {:.0f} m, by the climate and the data; forest.tree_line_m changes that",
                        *treeLine));
        if (heights.mean > *treeLine && !scene.cover && !scene.landCover)
            assumptions_.emplace_back(
                "most of the land is above that, and bare; --species or --cover gives it trees");
    }

    /// A model that is not in metres gets its unit after its name.
    std::vector<std::string> speciesSources() const {
        std::vector<std::string> sources = flags_.species;
        for (std::string& source : sources) {
            if (!fs::path(source).has_extension()) continue;
            ModelName name(source);
            if (name.unit.empty() && isModelFile(source)) name.unit = smallUnitOf(loadSpecies(source));
            source = fromSceneFolder(name.file) + (name.unit.empty() ? "" : ':' + name.unit);
        }
        return sources;
    }

    void chooseSpecies(const Scene& land) {
        OrderedJson& forest = json_["forest"];
        if (!flags_.species.empty()) {
            forest["species"] = speciesSources();
        } else if (!speciesFromInventory(land, forest, assumptions_)) {
            assumptions_.push_back(
                fmt::format("the trees are the region's, by altitude and aspect{}; --species chooses others",
                            land.landCover ? ", of the kind that their class says" : ""));
        }
    }

    void chooseConditions(const Scene& land) {
        const Moment time = summerMorning(land.ground->centreLonLat().y);
        json_["defaults"] = requestJson({.time = time});
        assumptions_.push_back(fmt::format("the time is {}, a summer morning there", formatMoment(time)));
    }

    void chooseView(const Scene& scene) {
        if (scene.inventory) {
            for (const auto& [name, view] : standViews(scene)) json_["views"][name] = requestJson(view);
            if (json_.contains("views")) {
                json_["default_view"] = "stand";
                return;
            }
        }
        const bool low = scene.clumps || (scene.grassMap && (!hasRaster() || !flags_.size.empty()));
        const char* name = low ? "meadow" : "aerial";
        json_["views"][name] = requestJson(low ? meadowView(scene) : scoutView(scene));
        json_["default_view"] = name;
    }

    const DataFlags& flags_;
    const fs::path& path_;
    OrderedJson json_;
    std::vector<std::string> assumptions_;
};

}  // namespace

SceneDraft draftScene(const DataFlags& flags, const fs::path& path, std::optional<dvec2> origin) {
    flags.check();
    return Drafter(flags, path).draft(origin);
}

}  // namespace verdure
