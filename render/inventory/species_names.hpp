// From what a list calls a tree to a species that can be drawn.
#pragma once

#include "render/inventory/settings.hpp"

namespace verdure {

class SpeciesNames {
public:
    /// The built-in table, under the scene's own map and names. Paths start at `folder`.
    SpeciesNames(const InventorySettings& settings, const std::filesystem::path& folder);

    /// Makes a name mean a built-in species, a species file or a model, unless the scene says otherwise.
    void addSpecies(std::string_view name, const std::string& source);

    /// A built-in species, or the path of a species file or a model; empty if nothing matches.
    std::optional<std::string> sourceOf(std::string_view name) const;

private:
    std::optional<std::string> lookUp(std::string_view name) const;

    using Meanings = std::map<std::string, std::string>;
    Meanings names_;  ///< All three by `keyOf`.
    Meanings codes_;  ///< These match only a whole name, and never one of its words.
    Meanings own_;
};

}  // namespace verdure
