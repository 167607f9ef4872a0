#pragma once

#include <set>

#include "render/inventory/species_names.hpp"
#include "render/scene/inventory.hpp"

namespace verdure {

/// Gives names their species, loads those into an inventory's list, and keeps account for the report.
class SpeciesMatcher {
public:
    SpeciesMatcher(const SceneFile& file, std::vector<InventorySpecies>& species);

    /// A name that matches nothing gets one species of the scene's mix, always the same.
    uint8_t match(std::string_view name);
    /// `text` is one name, or several with shares. Empty if it is neither.
    std::optional<SpeciesMixture> matchMix(const std::string& text);
    /// For trees that have no name.
    const SpeciesMixture& sceneMix();
    uint8_t load(const std::string& source);

    /// Whether some name has matched that species.
    bool isNamed(uint8_t species) const { return namesBySpecies_.contains(species); }
    void tell(InventoryReport& report) const;

private:
    const SceneFile& file_;
    std::vector<InventorySpecies>& species_;
    SpeciesNames names_;
    SpeciesMixture sceneMix_;
    std::map<std::string, uint8_t, std::less<>> known_;
    std::map<uint8_t, std::set<std::string>> namesBySpecies_;
    std::set<std::string> unmatched_;
};

}  // namespace verdure
