#include "server/cli/scene_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/environment/vegetation_belts.hpp"
#include "render/output/json_text.hpp"
#include "render/request/parse.hpp"
#include "render/scene/scene_reader.hpp"
#include "render/terrain/height_field.hpp"
#include "render/view/scouting.hpp"
#include "render/view/surroundings.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

dvec2 parseLocation(const std::string& text) {
    const Argument argument{"location", text};
    const std::vector<double> degrees = argument.numbers(2, 2, "longitude,latitude");
    if (std::abs(degrees[0]) <= 180 && std::abs(degrees[1]) <= 90) return {degrees[0], degrees[1]};
    argument.failExpecting("a longitude from -180 to 180, then a latitude from -90 to 90");
}

/// Builds the file in steps, each of which may look at the scene so far.
class Drafter {
public:
    Drafter(const DataFlags& flags, const fs::path& path) : flags_(flags), path_(path) {}

    SceneDraft draft() {
        stateFlags();
        const std::shared_ptr<const Scene> land = open();
        explainElevation(*land);
        explainPlace(*land);
        chooseCover(*land);
        chooseSpecies(*land);
        chooseConditions(*land);
        json_["views"]["aerial"] = requestJson(scoutView(*open()));
        json_["default_view"] = "aerial";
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
        if (!flags_.crs.empty()) json_["crs"] = flags_.crs;
        if (!flags_.location.empty()) {
            const dvec2 lonLat = parseLocation(flags_.location);
            json_["location"] = {lonLat.x, lonLat.y};
        }
        if (!flags_.dem.empty()) json_["elevation"]["file"] = fromSceneFolder(flags_.dem);
        if (flags_.cover.empty()) return;
        json_["forest"]["cover"]["file"] = fromSceneFolder(flags_.cover);
        json_["forest"]["species"] = {"spruce"};  // A forest must name one, and the choice needs the data.
    }

    void explainElevation(const Scene& land) {
        if (!land.elevation) {
            assumptions_.emplace_back("the ground is level; --dem gives it relief");
        } else if (land.elevation->survey().voidShare > 0) {
            assumptions_.push_back(
                fmt::format("elevations that are nodata, or outside {} to {} m, are voids to fill",
                            kElevationRange.low, kElevationRange.high));
        }
    }

    void explainPlace(const Scene& land) {
        const GroundRaster* first = land.firstLayer();
        const bool georeferenced = first != nullptr && (first->file().crs() || !flags_.crs.empty());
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
                        first != nullptr ? "its data carry no CRS: --crs gives one, or " : ""));
    }

    void chooseCover(const Scene& land) {
        OrderedJson& forest = json_["forest"];
        if (land.cover) {
            const float densest = land.cover->survey().high;
            const char* unit = densest > 1 ? "percent" : "fraction";
            forest["cover"]["unit"] = unit;
            assumptions_.push_back(
                fmt::format("the cover's unit is '{}', since it reaches {:.3g}", unit, densest));
            return;
        }
        const NoiseCover noise;
        forest["cover"]["noise"] = {{"fraction", noise.fraction},
                                    {"wooded_share", noise.woodedShare},
                                    {"patch_m", noise.patchMetres}};
        assumptions_.emplace_back("woods and clearings are made up; --cover gives the real ones");
        if (land.elevation) limitByAltitude(land);
    }

    void limitByAltitude(const Scene& land) {
        const VegetationBelts belts = vegetationBeltsAt(land.ground->centreLonLat().y);
        if (heightStatistics(land).high < belts.treeLineMetres) return;
        json_["forest"]["tree_line_m"] = std::lround(belts.treeLineMetres);
        json_["ground"]["snow_line_m"] = std::lround(belts.snowLineMetres);
        assumptions_.push_back(
            fmt::format("trees end at {:.0f} m and summer snow starts at {:.0f} m, by the latitude",
                        belts.treeLineMetres, belts.snowLineMetres));
    }

    void chooseSpecies(const Scene& land) {
        OrderedJson& species = json_["forest"]["species"] = OrderedJson::array();
        for (const std::string& source : flags_.species) {
            species.push_back(fs::path(source).has_extension() ? fromSceneFolder(source) : source);
        }
        if (!species.empty()) return;
        const HeightStatistics heights = heightStatistics(land);
        const SpeciesMix mix = likelySpecies(land.ground->centreLonLat().y, heights.mean - heights.deviation,
                                             heights.mean + heights.deviation);
        species = mix.names;
        if (mix.zoned) json_["forest"]["zonation"] = 0.8;
        assumptions_.push_back(
            fmt::format("the trees are {}, by latitude and altitude; --species chooses others",
                        fmt::join(mix.names, ", ")));
    }

    void chooseConditions(const Scene& land) {
        const Moment time = summerMorning(land.ground->centreLonLat().y);
        json_["defaults"] = requestJson({.time = time});
        assumptions_.push_back(fmt::format("the time is {}, a summer morning there", formatMoment(time)));
    }

    const DataFlags& flags_;
    const fs::path& path_;
    OrderedJson json_;
    std::vector<std::string> assumptions_;
};

}  // namespace

SceneDraft draftScene(const DataFlags& flags, const fs::path& path) {
    // Opened as typed first, so that a message names the user's path and not the scene's key.
    if (!flags.dem.empty()) RasterSurvey{RasterFile(flags.dem, kElevationRange)};
    if (!flags.cover.empty()) RasterSurvey{RasterFile(flags.cover, kCoverRange)};
    for (const std::string& source : flags.species) loadSpecies(source);
    return Drafter(flags, path).draft();
}

}  // namespace verdure::cli
