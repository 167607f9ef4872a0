#include "render/scene/edits/edit.hpp"

#include <algorithm>
#include <numeric>

#include "render/core/hash.hpp"

namespace verdure {

EditList::EditList(std::vector<Edit> edits, std::optional<size_t> stumpSpecies, uint32_t nextNumber)
    : edits_(std::move(edits)), stumpSpecies_(stumpSpecies), nextNumber_(nextNumber) {
    constexpr size_t kGroupEdits = 64;
    std::vector<size_t> westToEast(edits_.size());
    std::iota(westToEast.begin(), westToEast.end(), 0);
    std::ranges::sort(westToEast, {}, [&](size_t index) { return edits_[index].area.bounds().min.x; });
    for (const size_t index : westToEast) {
        if (groups_.empty() || groups_.back().members.size() == kGroupEdits) groups_.emplace_back();
        groups_.back().members.push_back(index);
        groups_.back().bounds.add(edits_[index].area.bounds().min);
        groups_.back().bounds.add(edits_[index].area.bounds().max);
    }
}

std::vector<const Edit*> EditList::touching(const Box2& box) const {
    std::vector<const Edit*> found;
    for (const Group& group : groups_) {
        if (!group.bounds.overlaps(box)) continue;
        for (const size_t index : group.members) {
            if (edits_[index].area.bounds().overlaps(box)) found.push_back(&edits_[index]);
        }
    }
    std::ranges::sort(found);
    return found;
}

std::vector<const Edit*> editsTouching(const Scene& scene, const Box2& box) {
    return scene.edits ? scene.edits->touching(box) : std::vector<const Edit*>();
}

uint64_t revisionWithin(const Scene& scene, const Box2& box) {
    uint64_t revision = scene.revision;
    for (const Edit* edit : editsTouching(scene, box.grown(kEditShadeMetres))) {
        // A tile holds species' indices, which other edits shift.
        const std::array<uint64_t, 3> words{edit->digest, edit->species,
                                            edit->fells() ? scene.edits->stumpSpecies().value() : 0};
        revision = hashBytes({reinterpret_cast<const char*>(words.data()), sizeof(words)}, revision);
    }
    return revision;
}

uint64_t editedRevision(const Scene& scene) {
    return revisionWithin(scene, kEverywhere);
}

}  // namespace verdure
