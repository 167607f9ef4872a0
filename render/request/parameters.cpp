#include "render/request/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "render/core/text.hpp"

namespace verdure {
namespace {

/// A kind of value: how to read it and write it back.
template <typename T>
struct Kind {
    std::string form;
    ValueShape shape;
    std::function<T(const Argument&)> read;
    std::function<std::string(const T&)> write = [](const T& value) { return fmt::to_string(value); };
};

Kind<double> number(const char* unit, Limits limits) {
    return {unit, ValueShape::Number, [=](const Argument& given) { return given.number(limits); }};
}

Kind<int> wholeNumber(const char* unit, Limits limits) {
    return {unit, ValueShape::Number,
            [=](const Argument& given) { return static_cast<int>(given.integer(limits)); }};
}

/// `names` are in the order of the enumeration.
template <typename Enum>
Kind<Enum> oneOf(const std::vector<std::string>& names) {
    return {fmt::format("{}", fmt::join(names, "|")), ValueShape::Text,
            [=](const Argument& given) { return static_cast<Enum>(given.choice(names)); },
            [=](Enum value) { return names[static_cast<size_t>(value)]; }};
}

Kind<std::set<Layer>> layerList() {
    const auto read = [](const Argument& given) {
        std::set<Layer> layers;
        std::istringstream list(given.text + ",");
        for (std::string name; std::getline(list, name, ',');)
            layers.insert(static_cast<Layer>(Argument{given.name, name}.choice(layerNames())));
        return layers;
    };
    const auto write = [](const std::set<Layer>& layers) {
        std::string list;
        for (const Layer layer : layers) list += (list.empty() ? "" : ",") + nameOf(layer);
        return list;
    };
    return {"A,B", ValueShape::Text, read, write};
}

Kind<Snow> snowOrAuto() {
    const auto read = [](const Argument& given) {
        return lowerCase(given.text) == "auto" ? Snow{} : Snow{given.number({0, 1})};
    };
    const auto write = [](const Snow& snow) { return snow.share ? fmt::to_string(*snow.share) : "auto"; };
    return {"auto|SHARE", ValueShape::Text, read, write};
}

std::string formatPosition(const Position& position) {
    const std::string across = fmt::format("{},{}", position.at.x, position.at.y);
    return position.heightMetres ? fmt::format("{},{}", across, *position.heightMetres) : across;
}

std::string formatBackground(const Background& background) {
    if (background.kind == Background::Kind::Sky) return "sky";
    if (background.kind == Background::Kind::Transparent) return "transparent";
    return fmt::format("{:02x}{:02x}{:02x}", background.srgb.r, background.srgb.g, background.srgb.b);
}

template <typename T>
Parameter row(const char* name, ParameterGroup group, std::optional<T> Request::*member, const Kind<T>& kind,
              const char* help) {
    // A picture must have a camera, and an animation its frames.
    const bool isOptional = group != ParameterGroup::Camera && group != ParameterGroup::Animation;
    const auto read = [name, member, isOptional, parse = kind.read](const Argument& given, Request& request) {
        if (isOptional && lowerCase(given.text) == kUnset) {
            request.unset.insert(name);
        } else {
            request.*member = parse(given);
        }
    };
    const auto write = [member, format = kind.write](const Request& request) {
        const std::optional<T>& value = request.*member;
        return value ? std::optional(format(*value)) : std::nullopt;
    };
    const auto copy = [name, member](const Request& from, Request& to) {
        if (!(from.*member) && !from.unset.contains(name)) return;
        to.*member = from.*member;
        to.unset.erase(name);
        if (!(to.*member)) to.unset.insert(name);
    };
    return {name, group, kind.form, help, kind.shape, read, write, copy};
}

/// Only a scene can tell whether its shape makes sense.
Kind<std::string> geoJson() {
    const auto read = [](const Argument& given) {
        if (!given.text.starts_with('{')) given.failExpecting("a polygon as a GeoJSON object");
        return given.text;
    };
    return {"GEOJSON", ValueShape::Text, read};
}

Kind<dvec2> sunAngles() {
    return {"AZIMUTH,ELEVATION", ValueShape::Numbers, &Argument::sunDegrees,
            [](dvec2 angles) { return fmt::format("{},{}", angles.x, angles.y); }};
}

Kind<Background> backgroundColour() {
    return {"sky|transparent|RRGGBB", ValueShape::Text, &Argument::background, formatBackground};
}

std::vector<Parameter> cameraRows() {
    using enum ParameterGroup;
    using enum ValueShape;
    using R = Request;
    const Kind<std::string> name{"NAME", Text, &Argument::text};
    const Kind<std::string> crs{"CODE", Text, &Argument::crsCode};
    const Kind<Position> position{"X,Y[,H]", Numbers, &Argument::position, formatPosition};
    const Kind<double> bearing = number("DEGREES", {-360, 360});
    const Kind<double> field = number("DEGREES", {0.1, 360});  // Each projection has a limit of its own.
    const Kind<int> pixels = wholeNumber("PIXELS", {1, 1'000'000});  // RequestLimits has the last word.
    const Kind<Datum> datum = oneOf<Datum>({"ground", "sea"});

    // clang-format off
    return {
        row("view", Camera, &R::view, name, "A view saved in the scene; other parameters override it"),
        row("eye", Camera, &R::eye, position, "Where the camera is; H is 1.7 m by default"),
        row("target", Camera, &R::target, position, "What the camera looks at; H is 0 by default"),
        row("heading", Camera, &R::headingDegrees, bearing, "Clockwise from true north"),
        row("pitch", Camera, &R::pitchDegrees, number("DEGREES", {-90, 90}), "0 is level, -90 straight down"),
        row("roll", Camera, &R::rollDegrees, bearing, "Clockwise, as seen from behind the camera"),
        row("distance", Camera, &R::distanceMetres, number("METRES", {0.01, 1e8}), "From the target"),
        row("eye_above", Camera, &R::eyeAbove, datum, "What the eye's H is measured from"),
        row("target_above", Camera, &R::targetAbove, datum, "What the target's H is measured from"),
        row("crs", Camera, &R::crs, crs, "CRS of X,Y, such as EPSG:4326; easting or longitude first"),

        row("fov", Lens, &R::fovDegrees, field,
            "Vertical field of view, up to 170; 45 by default. Across a fisheye's circle, up to 360; 180 by default"),
        row("hfov", Lens, &R::hfovDegrees, field,
            "Horizontal field of view, up to 170. Of a cylindrical picture, up to 360, which is its default"),
        row("focal_length", Lens, &R::focalLengthMillimetres, number("MM", {2, 20000}),
            "On a frame 36 mm wide"),
        row("projection", Lens, &R::projection, oneOf<Projection>(projectionNames()), "Perspective by default"),
        row("span", Lens, &R::spanMetres, number("METRES", {0.01, 1e8}), "Across an orthographic picture"),

        row("width", Size, &R::widthPixels, pixels,
            "1280 by default; 2048 in a panorama, 1024 in a fisheye and 640 in an animation"),
        row("height", Size, &R::heightPixels, pixels,
            "720 by default, and 360 in an animation; a panorama or fisheye takes it from its width"),
    };
    // clang-format on
}

std::vector<Parameter> pictureRows() {
    using enum ParameterGroup;
    using enum ValueShape;
    using R = Request;
    const Kind<Moment> moment{"ISO-8601", Text, &Argument::moment, formatMoment};
    const Kind<uint32_t> seed{"N", Number, &Argument::seed};
    const Kind<double> bearing = number("DEGREES", {-360, 360});
    const Kind<double> share = number("0..1", {0, 1});

    // clang-format off
    return {
        row("year", Conditions, &R::year, wholeNumber("YEAR", {kFirstYear, kLastYear}),
            "The year whose forest is drawn; the scene's own by default"),
        row("time", Conditions, &R::time, moment,
            "Date, time or both; local mean solar time unless it has an offset"),
        row("t", Conditions, &R::animationSeconds, number("SECONDS", {-1e10, 1e10}), "Of wind animation"),
        row("sun", Conditions, &R::sunDegrees, sunAngles(), "Degrees; overrides the sun of the time"),
        row("season", Conditions, &R::season, oneOf<SeasonName>({"spring", "summer", "autumn", "winter"}),
            "Overrides the season of the time"),
        row("snow", Conditions, &R::snow, snowOrAuto(), "Overrides the snow and ice of the season"),
        row("wind_speed", Conditions, &R::windMetresPerSecond, number("M/S", {0, 60}), "0 is still air"),
        row("wind_direction", Conditions, &R::windFromDegrees, bearing, "Where the wind blows from"),
        row("wind_gust", Conditions, &R::windGust, share, "How unsteady the wind is"),
        row("visibility", Conditions, &R::visibilityKilometres, number("KM", {0.01, 10000}), "Sets the haze"),
        row("cloud_cover", Conditions, &R::cloudCover, share, "The share of the sky under cloud"),
        row("fog_top", Conditions, &R::fogTopMetres, number("METRES", {-500, 9000}),
            "Fills the valleys with fog up to this height above the sea"),
        row("exposure", Conditions, &R::exposureStops, number("STOPS", {-20, 20}), "Brightens or darkens"),
        row("metering", Conditions, &R::metering, oneOf<Metering>({"auto", "fixed"}),
            "Auto exposes for the picture, and fixed for the sun and sky; auto unless orthographic"),

        row("quality", Picture, &R::quality, oneOf<Quality>({"draft", "standard", "high", "reference"}),
            "Standard by default"),
        row("layer", Picture, &R::layer, oneOf<Layer>(layerNames()), "What the picture holds"),
        row("layers", Picture, &R::layers, layerList(), "What a .zip holds; by default color, depth, class, instance and normal"),
        row("background", Picture, &R::background, backgroundColour(),
            "What shows where there is nothing"),
        row("data_edge", Picture, &R::dataEdge, oneOf<DataEdge>({"hidden", "line"}),
            "A line on the ground shows where the data end and the scenery begins"),
        row("landform", Picture, &R::landform, geoJson(),
            "A polygon to which a report's alteration is confined"),
        row("seed", Picture, &R::seed, seed, "Redraws generated plants, clouds and gusts, and the plant of a portrait"),
    };
    // clang-format on
}

std::vector<Parameter> animationAndPortraitRows() {
    using enum ParameterGroup;
    using R = Request;

    // clang-format off
    return {
        row("frames", Animation, &R::frames, wholeNumber("COUNT", {2, 1000}), "Of an .apng or .webp loop; 48 by default"),
        row("fps", Animation, &R::framesPerSecond, number("PER-SECOND", {1, 60}), "Of an animation; 12 by default"),
        row("orbit", Animation, &R::orbitDegrees, number("DEGREES", {-3600, 3600}),
            "How far an animation's camera goes round its target; 360 makes a turntable"),

        row("variant", Portrait, &R::variant, wholeNumber("N", {0, 255}), "Which of the species' models, from 0"),
        row("form", Portrait, &R::form, oneOf<GrowthForm>({"open", "forest"}), "Where the plant grew; open by default"),
        row("plant_height", Portrait, &R::plantHeightMetres, number("METRES", {0.05, 150}), "By default the model's own"),
    };
    // clang-format on
}

}  // namespace

const std::vector<std::string>& layerNames() {
    static const std::vector<std::string> kNames{"color", "cover",    "radiance", "depth",
                                                 "class", "instance", "normal",   "edit"};
    return kNames;
}

const std::vector<std::string>& projectionNames() {
    static const std::vector<std::string> kNames{"perspective", "orthographic", "equirectangular",
                                                 "cylindrical", "fisheye"};
    return kNames;
}

std::span<const Parameter> viewParameters() {
    static const std::vector<Parameter> kTable = [] {
        std::vector<Parameter> rows = cameraRows();
        std::ranges::move(pictureRows(), std::back_inserter(rows));
        std::ranges::move(animationAndPortraitRows(), std::back_inserter(rows));
        return rows;
    }();
    return kTable;
}

}  // namespace verdure
