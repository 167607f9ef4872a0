#pragma once

#include "render/request/queries.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The plants in a box, as RFC 4180 CSV. Throws InputError, blaming `bbox`, for more than `maxRows`.
std::string plantsCsv(const Scene& scene, const PlantQuery& query, size_t maxRows);

/// A field that every reader takes as text: quoted if need be, and never a spreadsheet's formula.
std::string csvText(std::string_view text);

}  // namespace verdure
