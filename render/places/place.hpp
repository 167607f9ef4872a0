// A point of the Earth that is drawn from open data. See docs/places.md.
#pragma once

#include <string>

#include "render/request/values.hpp"

namespace verdure {

struct Place {
    dvec2 lonLat{0};
    double radiusMetres = 5000;  ///< How far the full detail reaches.

    /// Such as "@11.2,47.4". It is the same however the numbers were typed.
    std::string name() const;
};

constexpr Limits kPlaceRadiusMetres{100, 20'000};

/// Whether the name of a scene is meant as that of a place. It need not be a valid one.
inline bool isPlaceName(std::string_view name) {
    return name.starts_with('@');
}

/// From "LON,LAT", to about a metre. These throw InputError for what is no point of the Earth.
Place placeAt(const Argument& argument);
Place placeNamed(const std::string& name);

/// Where places come from. Either may be empty.
struct PlaceSettings {
    std::string mirror;       ///< A URL or a folder that stands for "https://" in the sources' URLs.
    std::string sourcesFile;  ///< It takes the place of config/places/sources.json.
};

}  // namespace verdure
