// The made-up borders of fields and of town lots. Land cover says where those are, but is too coarse to show
// them.
#pragma once

#include "render/regions/region.hpp"

namespace verdure {

/// The parcel in which a point lies, and its nearest border.
struct Parcel {
    uint32_t id;
    uint32_t borderId;  ///< Both sides of a border have the same.
    float borderMetres;
    float radians;  ///< Of its rows, from 0 to pi.
};

/// Parcels lie in strips, and each strip is cut on its own. Unless they follow the compass, the strips turn
/// from one district to the next.
Parcel parcelAt(dvec2 point, const Fields& fields, uint32_t seed);

/// The share of a sample that lies within `halfWidthMetres` of a parcel's border. Where the border is
/// narrower than the spacing, it fades but keeps its area.
inline float shareOnBorder(const Parcel& parcel, float halfWidthMetres, float spacingMetres) {
    const float reach = 0.5F * std::max(spacingMetres, 0.5F);
    const float overlap = std::min(parcel.borderMetres + reach, halfWidthMetres) -
                          std::max(parcel.borderMetres - reach, -halfWidthMetres);
    return saturate(overlap / (2 * reach));
}

}  // namespace verdure
