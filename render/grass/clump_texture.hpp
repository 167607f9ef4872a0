// The pictures on the cards of a clump of grass or flowers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "render/core/image.hpp"

namespace verdure {

constexpr int kClumpTexels = 256;
/// Foliage is painted about this linear grey, which is its mean. The meadow gives it its colour.
constexpr float kClumpFoliageGrey = 0.25F;

/// Seen from the side, with the roots along the last row.
struct ClumpTexture {
    Image albedo;           ///< Alpha is the mask.
    Grid<uint8_t> foliage;  ///< 255 where the meadow's colour applies, and 0 where the texel has its own.
};

std::vector<std::string> clumpTextureNames();

/// `source` is one of those names, or the path from `folder` of a picture. Faults are InputErrors.
ClumpTexture loadClumpTexture(const std::string& source, const std::filesystem::path& folder = {});

}  // namespace verdure
