#include "render/grass/clump_list.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

constexpr double kStripMetres = 4;
/// About twice what the closest spacing gives. A frame's budget counts on that spacing.
constexpr size_t kMostOnSquare = 2000;

/// Its strip, then its easting.
std::pair<double, double> orderOf(const ListedClump& clump) {
    return {std::floor(clump.ground.y / kStripMetres), clump.ground.x};
}

void checkCrowding(std::span<const ListedClump> sorted) {
    for (size_t last = kMostOnSquare; last < sorted.size(); ++last) {
        const auto [strip, east] = orderOf(sorted[last]);
        const auto [firstStrip, west] = orderOf(sorted[last - kMostOnSquare]);
        if (strip != firstStrip || east - west >= kStripMetres) continue;
        throw InputError(
            fmt::format("over {} clumps of one layer stand on a square {} m wide; check the unit and "
                        "CRS of x and y",
                        kMostOnSquare, kStripMetres));
    }
}

}  // namespace

ClumpList::ClumpList(std::vector<std::vector<ListedClump>> layers, std::vector<std::string> warnings)
    : layers_(std::move(layers)), warnings_(std::move(warnings)) {
    for (std::vector<ListedClump>& clumps : layers_) {
        std::ranges::stable_sort(clumps, {}, orderOf);
        checkCrowding(clumps);
        for (const ListedClump& clump : clumps) bounds_.add(clump.ground);
        const std::string_view bytes(reinterpret_cast<const char*>(clumps.data()),
                                     std::span(clumps).size_bytes());
        contentHash_ = hashBytes(bytes, contentHash_);
    }
}

size_t ClumpList::size() const {
    size_t count = 0;
    for (const std::vector<ListedClump>& clumps : layers_) count += clumps.size();
    return count;
}

std::vector<ListedClump> ClumpList::within(size_t layer, const Box2& ground) const {
    const std::vector<ListedClump>& clumps = layers_.at(layer);
    std::vector<ListedClump> found;
    const auto firstStrip = static_cast<int>(std::floor(ground.min.y / kStripMetres));
    for (int strip = firstStrip; strip * kStripMetres < ground.max.y; ++strip) {
        const auto from = [&](double east) {
            return std::ranges::lower_bound(clumps, std::pair<double, double>(strip, east), {}, orderOf);
        };
        std::copy_if(from(ground.min.x), from(ground.max.x), std::back_inserter(found),
                     [&](const ListedClump& clump) {
                         return clump.ground.y >= ground.min.y && clump.ground.y < ground.max.y;
                     });
    }
    return found;
}

std::vector<std::string> clumpLayerNames(std::span<const GrassLayer> layers) {
    std::vector<std::string> names;
    for (const GrassLayer& layer : layers)
        names.push_back(isAmong(layer.name, names) ? fmt::format("{} #{}", layer.name, names.size() + 1)
                                                   : layer.name);
    return names;
}

}  // namespace verdure
