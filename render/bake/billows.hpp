#pragma once

#include <cstdint>
#include <vector>

namespace verdure {

constexpr int kBillowTexels = 64;

/// A repeating volume of round lumps on lumps, which gives cumulus its outline. Its mean is ½.
std::vector<uint8_t> makeBillows();

}  // namespace verdure
