#pragma once

#include <set>

#include "render/core/json_reader.hpp"

namespace verdure {

/// Gives each edit of a list its seed. A seed does not depend on the edit's place in the list, so an edit
/// does what its preview showed even if other edits are saved before it.
class EditSeeds {
public:
    /// Notes the seed of an edit that already has one.
    void keep(uint32_t seed) { taken_.insert(seed); }

    /// The edit's own `seed`, or else one that no earlier edit has. An edit that is repeated must choose
    /// afresh, or a second thinning would fell nothing.
    uint32_t choose(const JsonReader& edit, bool isSaved);

private:
    std::set<uint32_t> taken_;
};

}  // namespace verdure
