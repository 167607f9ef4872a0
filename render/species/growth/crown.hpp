#pragma once

#include "render/species/growth/skeleton.hpp"

namespace verdure {

/// The room that one plant's crown grows into. A `level` runs from 0 at its base to 1 at its top.
class Crown {
public:
    Crown(const CrownRecipe& recipe, const Form& form, uint32_t seed);

    float baseMetres() const { return form_.crownBase * form_.size.heightMetres; }
    float depthMetres() const { return form_.size.heightMetres - baseMetres(); }
    float heightAt(float level) const { return baseMetres() + level * depthMetres(); }
    float levelAt(float heightMetres) const {
        return saturate((heightMetres - baseMetres()) / depthMetres());
    }

    /// Of the ideal outline, the same all round.
    float meanRadius(float level) const;
    /// With this plant's own bulges, hollows and weak side.
    float radius(float level, float azimuth) const;
    /// How far below its level a limb sits, on the side where the crown is deeper. Opposite, it is negative.
    float dropMetres(float level, float azimuth) const;
    vec3 outward(float level, float azimuth) const;
    float surfaceSquareMetres() const;

private:
    /// Returns 1 on the side with the most light, and -1 opposite.
    float favourOf(float azimuth) const;

    CrownRecipe recipe_;
    Form form_;
    uint32_t seed_;
};

}  // namespace verdure
