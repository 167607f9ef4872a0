#include "render/scene/fog_settings.hpp"

namespace verdure {
namespace {

constexpr Limits kVisibilityMetres{1, 1e6};

FogVolume readVolume(const JsonReader& object) {
    object.allowOnly({"at", "above_ground_m", "radius_m", "height_m", "visibility_m"});
    const double radius = object.at("radius_m").number({0.5, 1e5});
    return {.at = object.at("at").pair({-1e9, 1e9}),
            .aboveGroundMetres = object.numberOr("above_ground_m", {-1e4, 1e4}, 0),
            .radiusMetres = radius,
            .heightMetres = object.numberOr("height_m", {0.1, 1e4}, radius / 4),
            .visibilityMetres = object.numberOr("visibility_m", kVisibilityMetres, 2 * radius)};
}

dvec2 readRange(const JsonReader& array) {
    const dvec2 range = array.pair({0, 1e6});
    if (range.y <= range.x) array.fail("give the nearer distance first");
    return range;
}

}  // namespace

FogSettings readFog(const JsonReader& object) {
    object.allowOnly({"visibility_m", "linear_m", "colour", "valley_visibility_m", "volumes"});
    FogSettings fog;
    if (const auto visibility = object.find("visibility_m"))
        fog.visibilityMetres = visibility->number(kVisibilityMetres);
    if (const auto linear = object.find("linear_m")) fog.linearMetres = readRange(*linear);
    if (fog.visibilityMetres && fog.linearMetres) object.fail("give visibility_m or linear_m, not both");
    if (const auto colour = object.find("colour")) {
        const std::vector<JsonReader> channels = colour->items(3, 3);
        for (int index = 0; index < 3; ++index)
            fog.colour[index] = static_cast<float>(channels[index].number({0, 1}));
    }
    fog.valleyVisibilityMetres =
        object.numberOr("valley_visibility_m", kVisibilityMetres, fog.valleyVisibilityMetres);
    if (const auto volumes = object.find("volumes")) {
        for (const JsonReader& item : volumes->items(0, kMaxFogVolumes))
            fog.volumes.push_back(readVolume(item));
    }
    return fog;
}

}  // namespace verdure
