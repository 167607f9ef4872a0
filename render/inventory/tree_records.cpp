#include "render/inventory/tree_records.hpp"

#include <algorithm>

#include <bit>

#include "render/core/hash.hpp"

namespace verdure {

ListedTree treeAt(dvec2 at) {
    const auto x = std::bit_cast<uint64_t>(at.x + 0.0);
    const auto y = std::bit_cast<uint64_t>(at.y + 0.0);
    Random random(hashOf(0x115d, x, x >> 32, y, y >> 32));
    return {.at = at, .yawRadians = 2 * kPiF * random.unit(), .traits = random.bits()};
}

uint32_t TextPool::add(std::string_view text) {
    if (text.empty()) return 0;
    const auto number = static_cast<uint32_t>(bytes_.size());
    bytes_.append(text).push_back('\0');
    return number;
}

uint32_t TextPool::addOnce(std::string_view text) {
    const auto found = known_.find(text);
    return found != known_.end() ? found->second : known_.emplace(text, add(text)).first->second;
}

MergedStems mergeStems(std::vector<ListedTree>& trees, const TextPool& texts) {
    std::ranges::sort(trees, {}, [](const ListedTree& tree) {
        return std::tuple(tree.at.x, tree.at.y, tree.status, -tree.size.dbhCentimetres,
                          -tree.size.heightMetres, tree.number);
    });
    MergedStems merged;
    size_t kept = 0;
    for (const ListedTree& stem : trees) {
        if (kept == 0 || trees[kept - 1].at != stem.at || stem.status == TreeStatus::Fallen) {
            trees[kept++] = stem;
            continue;
        }
        ++merged.count;
        if (stem.sourceId == 0 || texts[stem.sourceId] != texts[trees[kept - 1].sourceId])
            ++merged.ofOtherTrees;
    }
    trees.resize(kept);
    return merged;
}

}  // namespace verdure
