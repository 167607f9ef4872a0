// A coarse mesh has fewer and larger cards. If each showed one spray, its leaves would be giants. So such a
// card shows a bough instead, which is several sprays at about their true size.
#pragma once

#include "render/species/paint/canvas.hpp"

namespace verdure {

/// The texture's last square holds the boughs, in two rows of two. Those of the second row have more sprays.
constexpr int kBoughsAcross = 2;
/// The side of a bough's card in each row, over that of a spray in it.
constexpr std::array<float, kBoughsAcross> kSpraysAcrossBough{2.7F, 4.2F};
/// The share of its square that a bough covers, over the share that a spray does.
constexpr float kBoughFill = 0.8F;

/// The mean of the first `designs` squares: see Canvas::meanOf.
vec4 meanOfSprays(const Canvas& canvas, int designs);

/// Makes the boughs from the designs, which must be painted already.
void paintBoughs(Canvas& canvas, int designs, uint32_t seed);

}  // namespace verdure
