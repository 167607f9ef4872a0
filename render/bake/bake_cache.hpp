#pragma once

#include <filesystem>
#include <functional>

#include "render/bake/plant_bake.hpp"

namespace verdure {

/// Keeps bakes on disk under a digest of their content. A missing, damaged or read-only folder costs only
/// time.
class BakeCache {
public:
    /// With an empty `folder`, nothing is kept. Past the budget, the oldest files go.
    explicit BakeCache(std::filesystem::path folder, uintmax_t budgetBytes = uintmax_t{1} << 30)
        : folder_(std::move(folder)), budgetBytes_(budgetBytes) {}

    /// verdure/bakes under XDG_CACHE_HOME, or else under ~/.cache.
    static std::filesystem::path defaultFolder();

    PlantBake get(uint64_t key, const std::function<PlantBake()>& bake) const;

private:
    void store(const std::filesystem::path& file, const PlantBake& bake) const;

    std::filesystem::path folder_;
    uintmax_t budgetBytes_;
};

}  // namespace verdure
