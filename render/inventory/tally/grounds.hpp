// Which stands of a tally go on which ground.
#pragma once

#include "render/inventory/stand_table.hpp"

namespace verdure {

struct TallyGround {
    Polygon outline;               ///< In metres.
    std::vector<uint32_t> stands;  ///< The ground holds their mean.
};

/// Refuses a tally of several stands, and lists them, unless the user has selected those.
TallyGround groundOnPlot(const Tally& tally, const std::string& file, const Box2& plot,
                         InventoryReport& report);

/// Takes out of `polygons` those that have the id of one of the tally's stands. A tally of one stand takes
/// them all where ids cannot say otherwise.
std::vector<TallyGround> takeGrounds(const Tally& tally, const std::string& file, StandRecords& polygons,
                                     InventoryReport& report);

}  // namespace verdure
