#pragma once

#include <set>

#include "render/inventory/names/species_names.hpp"
#include "render/inventory/stand_table.hpp"
#include "render/scene/inventory.hpp"

namespace verdure {

/// Gives names their species, loads those into an inventory's list, and keeps account for the report.
class SpeciesMatcher {
public:
    SpeciesMatcher(const SceneFile& file, std::vector<InventorySpecies>& species);

    /// Sets the system in which the following names are codes. If `layer` states none, it chooses one from
    /// the `names` and the place, and writes it into the layer. Two that suit equally are a doubt in the
    /// report.
    void chooseCodes(TableLayer& layer, std::span<const std::string> names, std::optional<dvec2> lonLat,
                     InventoryReport& report);

    /// `text` may hold several names, of which the first that is known counts. Text that matches nothing gets
    /// one of the scene's species, always the same.
    uint8_t match(std::string_view text);
    /// With no parts, it is the scene's mix.
    SpeciesMixture matchMix(std::span<const NamedShare> parts);
    /// The parts of a cell that holds one name, or several with shares.
    std::vector<NamedShare> partsOf(const std::string& text) const;
    /// Trees that have no name take their species from this mix.
    const SpeciesMixture& sceneMix();
    uint8_t load(const std::string& source);

    /// Whether some name has matched that species.
    bool isNamed(uint8_t species) const { return namesBySpecies_.contains(species); }
    bool hasUnknownNames() const { return !unmatched_.empty(); }
    void tell(InventoryReport& report) const;

private:
    /// For each text that has no known name, its first.
    std::vector<std::string> codesAmong(std::span<const std::string> texts) const;

    const SceneFile& file_;
    std::vector<InventorySpecies>& species_;
    SpeciesNames names_;
    const CodeSystem* codes_ = nullptr;
    SpeciesMixture sceneMix_;
    std::map<std::string, uint8_t, std::less<>> known_;
    std::map<uint8_t, std::set<std::string>> namesBySpecies_;
    std::set<std::string> unmatched_;
};

}  // namespace verdure
