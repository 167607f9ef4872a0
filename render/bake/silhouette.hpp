// The simple shapes that stand for a baked view's outline. All are in shares of the view's rectangle.
#pragma once

#include "render/bake/view_raster.hpp"

namespace verdure {

struct Silhouette {
    float area;
    vec4 splat;  ///< See BakedView.
    vec4 insets;
};

Silhouette silhouetteOf(const Hits& hits);

}  // namespace verdure
