#include "render/frame/ambience.hpp"

#include <glm/packing.hpp>
#include <numeric>
#include "render/environment/clouds.hpp"
#include "render/frame/fog.hpp"
#include "render/frame/species_flags.hpp"
#include "render/scene/land/region_map.hpp"
#include "render/terrain/height_field.hpp"
#include "render/terrain/land_use.hpp"
#include "render/terrain/present_stands.hpp"
#include "render/terrain/stand_field.hpp"
#include "render/view/panorama.hpp"

namespace verdure {
namespace {

constexpr float kNever = 1e5F;  ///< An altitude that no land reaches.

/// Highlands and deserts are brighter than the woods that a camera on the ground exposes for.
constexpr float kFromOrbitStops = -0.7F;
constexpr float kAirOverWorldMapMetres = 900;

bool isWorldMap(const View& view) {
    return view.surface->repeatMetres() > 0;
}

/// Maps and plans are there to show the land, and the layer of cloud is too flat to wrap a globe.
bool mayLookDownOnClouds(const View& view) {
    return !view.camera.orthographic && !view.isAloft() && view.showGround;
}

Altitudes altitudesOf(const Scene& scene, const View& view) {
    const float usual = scene.relief->statistics().mean;
    if (isWorldMap(view)) return {0, usual, usual + 1300, usual + kAirOverWorldMapMetres};
    const HeightStatistics land = scene.relief->statisticsAround(view.surface->groundOf(view.camera.eye));
    const float cloudMetres = std::max(land.mean + 1300, land.high + 350);
    return {land.low, land.mean, cloudMetres, static_cast<float>(view.camera.eye.z),
            mayLookDownOnClouds(view) ? cloudMetres : Atmosphere::kTopMetres};
}

/// Whether a picture spans so many degrees that its seasons differ. It is then too coarse for single trees.
bool spansLatitudes(const View& view) {
    constexpr double kCoarsePixelsPerMetre = 1.0 / 60;
    const Camera& camera = view.camera;
    return view.hasClimateZones &&
           camera.pixelScale / (camera.orthographic ? 1 : std::max(camera.eye.z, 1.0)) <
               kCoarsePixelsPerMetre;
}

gpu::GlobeBlock globeOf(const View& view, const Altitudes& altitudes, const Daylight& daylight) {
    return {.calendar = view.calendar,
            .hasClimate = view.hasClimateZones ? 1U : 0U,
            .canopyOutOfSeason = spansLatitudes(view) ? 1.0F : 0.0F,
            .floorMetres = altitudes.floorMetres,
            .hazePerMetre = daylight.hazePerMetre,
            .mostAirMetres = isWorldMap(view) ? kAirOverWorldMapMetres : std::numeric_limits<float>::max(),
            .airlessMetres = static_cast<float>(view.airlessMetres)};
}

float underCanopy(const Placement& placement, const View& view) {
    const Scene& scene = placement.scene();
    const Camera& camera = view.camera;
    const float standHeight = placement.stands().canopy().heightMetres;
    if (camera.orthographic || standHeight == 0) return 0;
    const dvec2 under = view.surface->groundOf(camera.eye);
    const Box2 around = Box2{under, under}.grown(standHeight);
    const GroundLattice ground = sampleGround(scene, around, 4);
    const StandLattice stands = samplePresentStands(scene, ground);
    float cover = std::accumulate(stands.shelter.values().begin(), stands.shelter.values().end(), 0.0F);
    cover /= static_cast<float>(ground.points.size());
    const float height = (static_cast<float>(camera.eye.z) - ground.heights.at(2, 2)) / standHeight;
    return (1 - 0.6F * view.season.leafless) * glm::smoothstep(0.15F, 0.85F, cover) *
           (1 - glm::smoothstep(0.2F, 1.0F, height));
}

gpu::LightBlock lightOf(const Daylight& daylight, const View& view, float underCanopy) {
    const auto inOrbit =
        static_cast<float>(view.isAloft() ? glm::smoothstep(9e3, 90e3, view.camera.eye.z) : 0);
    gpu::LightBlock light{.toSun = view.sun.direction,
                          .exposure = daylight.exposure * std::exp2(kFromOrbitStops * inOrbit),
                          .sun = daylight.sun,
                          .nearAirLight = std::exp2(-3 * underCanopy),
                          .sunOnClouds = daylight.sunOnClouds,
                          .coverOnly = view.layers.contains(Layer::Cover) ? 1U : 0U,
                          .clearSky = daylight.clearSky};
    for (size_t index = 0; index < daylight.ambient.size(); ++index)
        light.ambient[index] = vec4(daylight.ambient[index], 0);
    return light;
}

/// Shafts are costly, so they are drawn only where they can show: in thick air, close to sunlit trees.
float shaftsOf(const Scene& scene, const View& view, bool foggy) {
    constexpr double kTallestTreeMetres = 60;
    const Camera& camera = view.camera;
    if (camera.orthographic || view.quality == Quality::Draft || view.sun.direction.z <= 0 ||
        view.weather.cloudCover >= 1)
        return 0;
    const double heightMetres = camera.eye.z - groundHeight(scene, view.surface->groundOf(camera.eye));
    if (heightMetres > kTallestTreeMetres + gpu::kShaftMetres) return 0;
    return foggy ? 1 : static_cast<float>(1 - glm::smoothstep(12e3, 25e3, view.weather.visibilityMetres));
}

gpu::CloudBlock cloudsOf(const View& view, const Altitudes& altitudes, const Daylight& daylight) {
    gpu::CloudBlock clouds = cloudsAround(view.weather, view.wind, view.seed, altitudes.cloudMetres,
                                          view.camera.eye, view.surface->repeatMetres());
    clouds.overcast = daylight.overcast;
    clouds.sunOnSheets = daylight.sunOnCirrus;
    clouds.hidesLand =
        clouds.cover > 0 && mayLookDownOnClouds(view) && view.camera.eye.z > clouds.baseMetres ? 1U : 0U;
    return clouds;
}

gpu::LandBlock landOf(const Placement& placement, const View& view) {
    const Scene& scene = placement.scene();
    const Setting setting = scene.regions->settingAt(view.focus);
    const float lowestMetres = scene.relief->statisticsAround(view.focus).low;
    return {.standHeightMetres = placement.stands().canopy().heightMetres,
            .crownMetres = placement.stands().meanCrownMetres(),
            .forestSpecies = static_cast<uint32_t>(scene.file.forest.species.size()),
            .dryness = setting.climate.dryness,
            .snowLineMetres = static_cast<float>(scene.file.ground.snowLineMetres.value_or(kNever)),
            .treeLineMetres = static_cast<float>(scene.file.forest.treeLineMetres.value_or(kNever)),
            .clipToData = view.clipToData ? 1U : 0U,
            .freshness = view.season.freshness,
            .autumn = view.season.autumn,
            .snow = spansLatitudes(view) ? 0 : gpu::snowAt(view.snow, lowestMetres),
            .dormancy = view.season.dormancy,
            .grassHeightMetres = scene.file.grass.empty() ? 0 : scene.file.grass.front().heightMetres,
            .hasImagery = scene.imagery ? 1U : 0U,
            .curvature = static_cast<float>(view.surface->curvature()),
            .hasLandUse = hasLandUse(scene) ? 1U : 0U,
            .bedding = setting.bedding,
            .minerals = setting.minerals,
            .snowCover = view.snow,
            .showsDataEdge = view.showsDataEdge && !scene.planet ? 1U : 0U,
            .silt = setting.silt,
            .holdsBushesAside = view.camera.orthographic || isUpwardFisheye(view) ? 0U : 1U};
}

/// Dead leaves are brown and dead needles are red, whether they were green or grey in life.
vec3 witheredColourOf(const Species& species) {
    const bool isWhorled = species.recipe->habit == Habit::Whorled;
    return species.leafColours.summer.g * vec3(isWhorled ? 1.4F : 1.0F, 0.8F, 0.36F);
}

gpu::SpeciesRecord recordOf(const Species& species, const Season& season) {
    const LeafColours& colours = species.leafColours;
    const auto ratio = [&](vec3 colour) { return (colour + 1e-4F) / (colours.summer + 1e-4F); };
    return {
        .green = ratio(glm::mix(colours.summer, colours.spring, season.freshness)),
        .transmission = species.leafTransmission,
        .autumnA = ratio(colours.autumnA),
        .flexibility = species.flexibility,
        .autumnB = ratio(colours.autumnB),
        .flags = flagsOf(species),
        .withered = glm::packUnorm4x8(vec4(ratio(witheredColourOf(species)) / gpu::kBrightestWithering, 0))};
}

std::vector<gpu::SpeciesRecord> speciesOf(const Placement& placement, const Season& season,
                                          const ModelIndex& models) {
    std::vector<gpu::SpeciesRecord> records;
    for (const Species& species : placement.scene().species) {
        const auto number = static_cast<uint16_t>(records.size());
        records.push_back(recordOf(species, season));
        records.back().firstModel = models.numberOf({{number, 0}, false});
        records.back().leaflessShare = models.leaflessShare(number);
    }
    const std::vector<vec4>& shares = placement.stands().canopy().shares;
    for (size_t species = 0; species < shares.size(); ++species) {
        constexpr int kMostVariants = 3;
        records[species].shares = shares[species];
        if (shares[species] != vec4(0))
            records[species].canopyVariants =
                std::clamp(placement.scene().species[species].forestVariants, 1, kMostVariants);
    }
    return records;
}

}  // namespace

std::optional<dvec2> focusOfCanopy(const View& view) {
    return spansLatitudes(view) || view.clipToData || isWorldMap(view) ? std::nullopt
                                                                       : std::optional(view.focus);
}

Season seasonOfPlants(const View& view) {
    return spansLatitudes(view) ? Season{} : view.season;
}

Ambience ambienceOf(const Placement& placement, const View& view, const ModelIndex& models) {
    const Altitudes altitudes = altitudesOf(placement.scene(), view);
    Ambience ambience{.daylight = daylightOf(view.sun, view.weather, altitudes, view.isAloft()),
                      .land = landOf(placement, view),
                      .species = speciesOf(placement, seasonOfPlants(view), models),
                      .underCanopy = underCanopy(placement, view)};
    ambience.clouds = cloudsOf(view, altitudes, *ambience.daylight);
    ambience.globe = globeOf(view, altitudes, *ambience.daylight);
    ambience.light = lightOf(*ambience.daylight, view, ambience.underCanopy);
    ambience.fog = fogOf(placement.scene(), view, ambience.light);
    if (ambience.fog) diffuseSunlight(ambience.fog->layers, view.camera.eye.z, ambience.light);
    ambience.light.shafts = shaftsOf(placement.scene(), view, ambience.fog.has_value());
    return ambience;
}

}  // namespace verdure
