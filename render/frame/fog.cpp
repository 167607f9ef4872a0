#include "render/frame/fog.hpp"

#include "render/environment/atmosphere.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

static_assert(kMaxFogVolumes == gpu::kFogVolumes);

/// Koschmieder: at the visibility, contrast has fallen to 2%.
float extinctionPerMetre(double visibilityMetres) {
    return static_cast<float>(3.912 / visibilityMetres);
}

gpu::FogBall describe(const FogVolume& volume, const Scene& scene, const View& view) {
    const dvec2 ground = (*scene.groundFromCrs)(volume.at);
    const dvec3 world = view.surface->worldOf(ground, 0);
    return {.centre = {dvec2(world) - dvec2(view.camera.eye),
                       groundHeight(scene, ground) + volume.aboveGroundMetres},
            .perMetre = extinctionPerMetre(volume.visibilityMetres),
            .inverseRadii = 1.0 / dvec3(volume.radiusMetres, volume.radiusMetres, volume.heightMetres)};
}

/// What a low `visibility` needs beyond the thickest haze. Mist thins upwards as haze does, so this is its
/// mean between the eye and the land.
float mistPerMetre(const Scene& scene, const View& view) {
    constexpr double kScaleHeightMetres = 1400;
    const double visibilityMetres = view.weather.visibilityMetres;
    if (visibilityMetres >= Atmosphere::kThickestHazeMetres || view.isAloft()) return 0;
    // All the tiles of a map must agree, wherever they are.
    const double landMetres = view.clipToData ? scene.relief->statistics().mean
                                              : groundHeight(scene, view.surface->groundOf(view.camera.eye));
    const double heights = std::max(view.camera.eye.z - landMetres, 1.0) / kScaleHeightMetres;
    return (extinctionPerMetre(visibilityMetres) - extinctionPerMetre(Atmosphere::kThickestHazeMetres)) *
           static_cast<float>(-std::expm1(-heights) / heights);
}

/// A deep fog reflects most of the light that falls on it.
vec3 evenLight(const gpu::LightBlock& light, const Weather& weather) {
    const float sun = (0.12F + std::max(light.toSun.z, 0.0F)) * static_cast<float>(1 - weather.cloudCover);
    return 0.38F * light.sun * sun + 1.45F * vec3(light.ambient[3] + light.ambient[2]);
}

}  // namespace

std::optional<gpu::FogBlock> fogOf(const Scene& scene, const View& view, const gpu::LightBlock& light) {
    const FogSettings& fog = scene.file.fog;
    const std::optional<double>& top = view.weather.fogTopMetres;
    const float mist = mistPerMetre(scene, view);
    if (!top && mist == 0 && !fog.visibilityMetres && !fog.linearMetres && fog.volumes.empty())
        return std::nullopt;
    // A map has no eye for distance to be measured from.
    const bool byDistance = !view.camera.orthographic;
    gpu::FogLayers layers{
        .even = evenLight(light, view.weather),
        .perMetre =
            mist + (byDistance && fog.visibilityMetres ? extinctionPerMetre(*fog.visibilityMetres) : 0),
        .sun = light.sun * static_cast<float>(1 - view.weather.cloudCover),
        .valleyPerMetre = top ? extinctionPerMetre(fog.valleyVisibilityMetres) : 0,
        .colour = fog.colour,
        .topMetres = static_cast<float>(top.value_or(0)),
        .eyeInNoise = glm::mod(dvec2(view.camera.eye), double{gpu::kGroundPeriodMetres}),
        .volumeCount = static_cast<int>(fog.volumes.size())};
    // Mist between trunks is in their shade, for which the camera has opened up.
    if (mist > 0) {
        const float shade =
            glm::mix(1.0F, light.nearAirLight, mist / (layers.perMetre + layers.valleyPerMetre));
        layers.even *= shade;
        layers.sun *= shade;
    }
    if (byDistance && fog.linearMetres)
        layers.linear = {fog.linearMetres->x, 1 / (fog.linearMetres->y - fog.linearMetres->x)};
    gpu::FogBlock block{layers};
    for (size_t index = 0; index < fog.volumes.size(); ++index)
        block.volumes[index] = describe(fog.volumes[index], scene, view);
    return block;
}

void diffuseSunlight(const gpu::FogLayers& fog, double eyeMetres, gpu::LightBlock& light) {
    // Droplets scatter mostly forwards, so the beam outlasts the view through it (van de Hulst's similarity).
    constexpr float kBeamShare = 0.4F;
    const float overhead = fog.perMetre * gpu::kDistanceFogCeilingMetres +
                           fog.valleyPerMetre * std::max(fog.topMetres - static_cast<float>(eyeMetres), 0.0F);
    const float kept = std::exp(-kBeamShare * overhead / std::max(light.toSun.z, 0.15F));
    const vec4 diffused(0.45F * (1 - kept) * light.sun * std::max(light.toSun.z, 0.05F), 0);
    light.sun *= kept;
    light.ambient[2] += diffused;
    light.ambient[3] += diffused;
}

}  // namespace verdure
