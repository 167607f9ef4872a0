// From what a list calls a tree to a species that can be drawn.
#pragma once

#include "render/inventory/names/species_codes.hpp"
#include "render/inventory/settings.hpp"

namespace verdure {

class SpeciesNames {
public:
    /// The built-in table, under the scene's own map and names. Paths start at `folder`.
    SpeciesNames(const InventorySettings& settings, const std::filesystem::path& folder);

    /// Makes a name mean a built-in species, a species file or a model, unless the scene says otherwise.
    void addSpecies(std::string_view name, const std::string& source);

    /// A built-in species, or the path of a species file or a model; empty if nothing matches. With no
    /// system, no code matches.
    std::optional<std::string> sourceOf(std::string_view name, const CodeSystem* system) const;

    bool isInOwnMap(std::string_view name) const;

private:
    std::optional<std::string> lookUp(std::string_view name) const;
    std::optional<std::string> byHeadNoun(std::string_view phrase) const;
    std::optional<std::string> byEnding(const std::string& word) const;
    std::optional<std::string> byKey(const std::string& key) const;

    Meanings genera_;
    Meanings names_;  ///< The genera are among them.
    Meanings own_;
};

}  // namespace verdure
