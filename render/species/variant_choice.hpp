// A species' variants are numbered: those that grew in a stand, those that grew in the open, and then, if
// it is a tree that the generator grows, a sapling, a pole and a failing tree. Exported tables hold these
// numbers, so new ones go at the end. After `Species::variants` come those for measured crown ratios, which
// only listed trees take, and which are therefore baked only when a picture needs them.
#pragma once

#include <cstdint>
#include <optional>

#include "render/species/species.hpp"

namespace verdure {

enum class LifeStage : uint8_t { Mature, Sapling, Pole, Failing };

/// How many variants follow the mature ones.
int lifeStageVariants(const Species& species);

int matureVariants(const Species& species);

/// How many variants a listed tree may choose among: the species' own, and those for measured crown ratios.
int listedVariants(const Species& species);

/// The share of its height that the crown takes, if the variant is one for a measured crown ratio.
std::optional<float> crownRatioOfVariant(const Species& species, int variant);

LifeStage lifeStageOf(const Species& species, int variant);

/// The height at which a sapling or a pole is modelled. Near it, the leaves have their true size.
float youngHeightMetres(const Species& species, LifeStage stage);

uint16_t matureVariantFor(const Species& species, bool grewInTheOpen, uint32_t bits);

/// The model for a plant of a height: a young form if it is low, and otherwise a mature one. Of the mature
/// trees in a stand, `failingShare` are broken or dying at the top.
uint16_t variantFor(const Species& species, float heightMetres, bool grewInTheOpen, uint32_t bits,
                    float failingShare = 0);

/// The model for a tree whose crown is known to take `crownRatio` of its height.
uint16_t variantForCrown(const Species& species, float heightMetres, float crownRatio, uint32_t bits);

}  // namespace verdure
