// A tree list with all its surveys, in a scene's ground space.
#pragma once

#include "render/inventory/tally/spread.hpp"
#include "render/scene/loading/inventory_files.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct GroundedList {
    /// Whether its rows are just the trees that the scene has in every year.
    bool isPlain() const { return tallyRows == 0 && years.size() < 2; }

    /// The first `tallyRows` of them stand for the trees of `spread`, and the others for one tree each.
    std::vector<ListedTree> rows;
    size_t tallyRows = 0;
    Spread spread;
    Box2 sceneBounds;
    std::vector<Polygon> areas;  ///< Where the list applies.
    std::vector<int> years;      ///< Of its surveys, in ascending order.
    std::optional<int> openingYear;
    std::string placeText;  ///< Where it lies, for a person.
};

/// Takes the rows out of the files' tree list. A tally also takes the polygons that it is spread over, which
/// must be in the ground space already. `shift` is that of the scene's place.
GroundedList groundList(const Scene& scene, InventoryFiles& files, dvec2 shift);

/// The trees of the survey of that year.
std::vector<ListedTree> treesOf(const GroundedList& list, int year, const TextPool& texts);

}  // namespace verdure
