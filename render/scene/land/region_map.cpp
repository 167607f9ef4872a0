#include "render/scene/land/region_map.hpp"

#include <algorithm>
#include <functional>

#include "render/core/cell_memo.hpp"
#include "render/core/coarse_lattice.hpp"
#include "render/core/hash.hpp"
#include "render/core/last_batch.hpp"
#include "render/core/noise.hpp"
#include "render/geo/cube.hpp"
#include "render/geo/globe.hpp"
#include "render/regions/atlas.hpp"

namespace verdure {
namespace {

/// The narrowest border is five times as wide as this.
constexpr double kLatticeUnits = 2048;
/// A square of this size belongs to one region. Near a border, which one is a matter of chance.
constexpr double kPatchUnits = 256;

RegionBlend blendAt(dvec2 point) {
    return RegionBlend(lonLatFromDirection(cube::directionOf(point)));
}

/// Bends the patches' sides, which would otherwise be straight.
dvec2 bent(dvec2 point) {
    const dvec2 cells = point / kPatchUnits;
    return cells + dvec2(perlin(1.3 * cells, 1), perlin(1.3 * cells, 2));
}

}  // namespace

std::vector<const Region*> RegionMap::regions() const {
    if (only_ != nullptr) return {only_};
    std::vector<const Region*> regions;
    for (const Region& region : allRegions()) regions.push_back(&region);
    return regions;
}

const Region& RegionMap::leaderAt(dvec2 point) const {
    return only_ != nullptr ? *only_ : blendAt(point).leader();
}

std::vector<const Region*> RegionMap::regionsAt(std::span<const dvec2> points) const {
    std::vector regions(points.size(), only_);
    if (only_ != nullptr) return regions;
    CellMemo<RegionBlend> blends;
    std::ranges::transform(points, regions.begin(), [&](dvec2 point) {
        const ivec2 cell(glm::floor(point / kLatticeUnits));
        const RegionBlend& blend =
            blends.get(cell, [&] { return blendAt((dvec2(cell) + 0.5) * kLatticeUnits); });
        if (&blend.pick(0) == &blend.pick(1)) return &blend.pick(0);
        const ivec2 patch(glm::floor(bent(point)));
        return &blend.pick(unitFloat(hashOf(0x4e61, patch.x, patch.y)));
    });
    return regions;
}

Setting RegionMap::settingAt(dvec2 point) const {
    if (only_ != nullptr) return setting_;
    Setting setting = blendAt(point).setting();
    setting.climate.dryness = static_cast<float>(dryness_.value_or(setting.climate.dryness));
    return setting;
}

Settings RegionMap::settingsAt(std::span<const dvec2> points, double spacingMetres) const {
    if (only_ != nullptr) return Settings(std::vector{setting_});
    const auto field = [&](std::span<const dvec2> at, double /*spacing*/) {
        std::vector<Setting> settings(at.size());
        std::ranges::transform(at, settings.begin(), [&](dvec2 point) { return settingAt(point); });
        return settings;
    };
    thread_local LastBatch<Setting> last;
    return Settings(last.get(shared_from_this(), points, spacingMetres, [&] {
        return throughLattice(points, spacingMetres, kLatticeUnits, field, std::mem_fn(&Setting::add));
    }));
}

}  // namespace verdure
