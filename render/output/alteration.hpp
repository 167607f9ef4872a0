#pragma once

#include "render/output/codec/json_text.hpp"
#include "render/output/shot.hpp"

namespace verdure {

/// How much of the land in a picture its scene's edits have opened. See docs/years.md.
OrderedJson alterationJson(const Shot& shot);

}  // namespace verdure
