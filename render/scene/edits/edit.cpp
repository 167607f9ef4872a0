#include "render/scene/edits/edit.hpp"

#include <algorithm>

#include "render/core/hash.hpp"

namespace verdure {

EditList::EditList(std::vector<Edit> edits, std::optional<size_t> stumpSpecies)
    : edits_(std::move(edits)), stumpSpecies_(stumpSpecies) {
    std::vector<Box2> boxes(edits_.size());
    std::ranges::transform(edits_, boxes.begin(), [](const Edit& edit) { return edit.area.bounds(); });
    boxes_ = BoxIndex(boxes);
}

std::vector<const Edit*> EditList::touching(const Box2& box) const {
    std::vector<size_t> positions;
    boxes_.addTouching(box, positions);
    std::ranges::sort(positions);
    std::vector<const Edit*> found(positions.size());
    std::ranges::transform(positions, found.begin(), [&](size_t position) { return &edits_[position]; });
    return found;
}

std::span<const Edit> editsOf(const Scene& scene) {
    return scene.edits ? std::span(scene.edits->all()) : std::span<const Edit>();
}

std::span<const Edit> editsNumbered(const Scene& scene, uint32_t number) {
    const std::span<const Edit> all = editsOf(scene);
    return {std::ranges::lower_bound(all, number, {}, &Edit::number),
            std::ranges::upper_bound(all, number, {}, &Edit::number)};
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
