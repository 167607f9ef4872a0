// What the text of one cell may say.
#pragma once

#include "render/core/math.hpp"
#include "render/inventory/units.hpp"

namespace verdure {

/// Whether the cell is empty, or has a word such as NA.
bool saysNothing(std::string_view cell);

struct Quantity {
    double value;
    std::optional<LengthUnit> unit;
};

/// Reads "12.5", "12,5", "12 m" or "40%". A class such as "10-15 m" gives its middle.
std::optional<Quantity> quantityIn(std::string_view cell);

/// Reads a point in WKT or GeoJSON, or two bare numbers. They come in the order in which they are written.
std::optional<dvec2> pairIn(std::string_view cell);

/// Reads a year, the year of a date, or the number of a census.
std::optional<int> yearIn(std::string_view cell);

}  // namespace verdure
