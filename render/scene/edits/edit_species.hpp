// The species that edits name.
#pragma once

#include "render/inventory/names/species_names.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {

/// Reads the names of edits, and finds them among the species of the scene that the edits are for.
class EditSpeciesReader {
public:
    explicit EditSpeciesReader(Scene& scene) : scene_(scene) {}

    /// Takes a name, a text such as "spruce 60, birch 40", an array of names, or an object of shares by name.
    /// The result has no indices yet.
    std::vector<EditSpecies> read(const JsonReader& value) const;
    /// Gives an edit's species their indices. A built-in one that it plants joins the scene's, and no request
    /// may name a file. Throws InputError for an unknown name.
    void find(Edit& edit);
    /// Throws InputError if a felling, once found, names only species that were not among the scene's first
    /// `grown`.
    void checkTakesAny(const Edit& felling, size_t grown) const;

private:
    std::optional<size_t> inScene(const std::string& name) const;
    /// The built-in species that a common name, a Latin name or a code of the scene's list means.
    std::optional<std::string> builtInFor(const std::string& name);
    bool isInList(const std::string& name) const;
    [[noreturn]] void refuse(const std::string& name) const;

    Scene& scene_;
    std::optional<SpeciesNames> names_;
};

/// Whether a felling takes a species. `recorded` is what a tree list calls the tree, and is empty for any
/// other.
/// A plain name such as "pine" takes all its kinds, such as lodgepole pine.
bool takesSpecies(const Scene& scene, const Edit& felling, size_t species, std::string_view recorded);

}  // namespace verdure
