// What a caller asked for, checked for form and range but not yet against a scene.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "render/core/math.hpp"
#include "render/request/moment.hpp"

namespace verdure {

enum class Datum : uint8_t { Ground, Sea };
enum class Projection : uint8_t { Perspective, Orthographic, Equirectangular, Cylindrical, Fisheye };
enum class DataEdge : uint8_t { Hidden, Line };
enum class Metering : uint8_t { Auto, Fixed };
enum class Quality : uint8_t { Draft, Standard, High, Reference };
enum class SeasonName : uint8_t { Spring, Summer, Autumn, Winter };
enum class GrowthForm : uint8_t { Open, Forest };
enum class Layer : uint8_t { Color, Cover, Radiance, Depth, Class, Instance, Normal, Edit };

/// Whether a layer says what lies at each pixel's centre, and is no shaded picture.
constexpr bool isLabel(Layer layer) {
    return layer > Layer::Radiance;
}

/// The years whose forest can be drawn, and in which data and edits may lie.
constexpr int kFirstYear = 1800;
constexpr int kLastYear = 2500;
/// The year of a scene whose data name none.
constexpr int kUsualYear = 2026;

struct Background {
    enum class Kind : uint8_t { Sky, Transparent, Colour };
    Kind kind = Kind::Sky;
    u8vec4 srgb{0};  ///< All zero unless the kind is Colour.
};

struct Snow {
    std::optional<double> share;  ///< From 0 to 1. It is empty where the season decides.
};

struct Position {
    dvec2 at{0};
    std::optional<double> heightMetres;
    /// Empty for the scene's. Kept here, since a saved view and a request over it may differ in theirs.
    std::string crs;
};

/// One member for each row of the table in parameters.cpp; empty where the caller did not say.
struct Request {
    std::optional<std::string> view;

    std::optional<Position> eye;
    std::optional<Position> target;
    std::optional<double> headingDegrees;
    std::optional<double> pitchDegrees;
    std::optional<double> rollDegrees;
    std::optional<double> distanceMetres;
    std::optional<Datum> eyeAbove;
    std::optional<Datum> targetAbove;
    std::optional<std::string> crs;

    std::optional<double> fovDegrees;
    std::optional<double> hfovDegrees;
    std::optional<double> focalLengthMillimetres;
    std::optional<Projection> projection;
    std::optional<double> spanMetres;
    std::optional<int> widthPixels;
    std::optional<int> heightPixels;

    std::optional<int> year;
    std::optional<Moment> time;
    std::optional<double> animationSeconds;
    std::optional<dvec2> sunDegrees;  ///< Azimuth and elevation.
    std::optional<SeasonName> season;
    std::optional<Snow> snow;
    std::optional<double> windMetresPerSecond;
    std::optional<double> windFromDegrees;
    std::optional<double> windGust;
    std::optional<double> visibilityKilometres;
    std::optional<double> cloudCover;
    std::optional<double> fogTopMetres;
    std::optional<double> exposureStops;
    std::optional<Metering> metering;

    std::optional<Quality> quality;
    std::optional<Layer> layer;
    std::optional<std::set<Layer>> layers;  ///< Set where a format holds more than `layer`, and only there.
    std::optional<Background> background;
    std::optional<DataEdge> dataEdge;
    std::optional<uint32_t> seed;
    std::optional<std::string> landform;  ///< GeoJSON.

    std::optional<int> frames;  ///< Set for every animation, and for nothing else.
    std::optional<double> framesPerSecond;
    std::optional<double> orbitDegrees;

    std::optional<int> variant;
    std::optional<GrowthForm> form;
    std::optional<double> plantHeightMetres;

    /// The parameters that the caller gave as "none", to take away what a saved view or the scene sets.
    std::set<std::string> unset;

    bool placesCamera() const { return eye || target; }
    bool aimsCamera() const { return headingDegrees || pitchDegrees; }
    bool setsFieldOfView() const { return fovDegrees || hfovDegrees || focalLengthMillimetres; }
};

/// What one request may cost.
struct RequestLimits {
    int sidePixels = 8192;
    double megapixels = 34;
    size_t plantRows = 1'000'000;
    size_t edits = 10'000;
};

}  // namespace verdure
