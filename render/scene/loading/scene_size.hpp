#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// About how much memory an open scene holds, apart from what it keeps in caches.
size_t approximateBytesOf(const Scene& scene);

}  // namespace verdure
