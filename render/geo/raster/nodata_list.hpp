#pragma once

#include <nlohmann/json.hpp>

#include "render/core/json_reader.hpp"

namespace verdure {

constexpr size_t kMostNodataValues = 32;

/// An object's `nodata`, which is one number or a list of them.
inline std::optional<std::vector<double>> readNodata(const JsonReader& object) {
    const std::optional<JsonReader> nodata = object.find("nodata");
    if (!nodata) return std::nullopt;
    std::vector<double> values;
    for (const JsonReader& item :
         nodata->json().is_array() ? nodata->items(0, kMostNodataValues) : std::vector{*nodata})
        values.push_back(item.number({-1e39, 1e39}));
    return values;
}

}  // namespace verdure
