#pragma once

#include "render/scene/land/legend.hpp"
#include "render/scene/scene_file.hpp"
#include "render/species/species.hpp"

namespace verdure {

/// The forest's list of species while a scene opens. It grows as classes and regions ask for more.
class SpeciesList {
public:
    explicit SpeciesList(SceneFile& file);

    size_t size() const { return loaded_.size(); }
    /// Returns its place in the list, where it may have been already.
    size_t add(const std::string& source, double share = 1);

    const Species& speciesAt(size_t index) const { return loaded_[index]; }
    double shareAt(size_t index) const { return file_.forest.species[index].share; }
    /// It is Any for a user's model, whose leaves say nothing of its kind.
    TreeKind kindAt(size_t index) const;

private:
    Species load(const std::string& source) const;

    SceneFile& file_;
    std::vector<Species> loaded_;
};

}  // namespace verdure
