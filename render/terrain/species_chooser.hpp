// Which species the generated trees of a stand are.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

/// The forest at one point: see StandLattice.
struct Stand {
    float cover;
    float shelter;
    float vigour;
    float blend;
    float usualMetres;
    uint32_t community;
};

/// A species in one stand. `stature` multiplies its usual height.
struct Choice {
    uint32_t species;
    float stature = 1;
};

using Chances = std::vector<std::pair<Choice, float>>;

/// A scene's trees are those of its file's list, those of its classes of land cover, or those of its regions.
class SpeciesChooser {
public:
    virtual ~SpeciesChooser() = default;

    /// One of the stand's species, from two numbers that are uniform in [0, 1).
    virtual Choice choose(const Stand& stand, float chance, float jitter) const = 0;
    /// Each species that it may give, with its chance.
    virtual Chances choicesIn(const Stand& stand) const = 0;
    /// The mean of their statures, before those of emergent trees are limited.
    virtual float statureIn(const Stand& /*stand*/) const { return 1; }
};

/// It is quick to make. The scene must outlive it.
std::unique_ptr<const SpeciesChooser> speciesChooserOf(const Scene& scene);

/// The blend of a stand in which one of the forest's species leads. It is empty for any other species.
std::optional<float> blendLedBy(const Scene& scene, size_t species);

}  // namespace verdure
