#include "render/scene/edits/edit.hpp"

#include <algorithm>

#include "render/core/hash.hpp"

namespace verdure {

EditList::EditList(std::vector<Edit> edits) : edits_(std::move(edits)) {
    std::vector<Box2> boxes(edits_.size());
    std::ranges::transform(edits_, boxes.begin(), [](const Edit& edit) { return edit.area.bounds(); });
    boxes_ = BoxIndex(boxes);
}

std::vector<const Edit*> EditList::touching(const Box2& box, int year) const {
    std::vector<size_t> positions;
    boxes_.addTouching(box, positions);
    std::erase_if(positions, [&](size_t position) { return edits_[position].year > year; });
    std::ranges::sort(positions, {},
                      [&](size_t position) { return std::pair(edits_[position].year, position); });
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
    return scene.edits ? scene.edits->touching(box, scene.year) : std::vector<const Edit*>();
}

std::shared_ptr<const WayNetwork> roadsOfEdits(const Scene& scene) {
    std::vector<WayPointer> roads;
    for (const Edit* edit : editsTouching(scene, kEverywhere))
        roads.insert(roads.end(), edit->roads.begin(), edit->roads.end());
    return roads.empty() ? nullptr : std::make_shared<const WayNetwork>(std::move(roads));
}

uint64_t revisionWithin(const Scene& scene, const Box2& box) {
    uint64_t revision = scene.year == scene.dataYear
                            ? scene.revision
                            : hashValues(scene.revision, scene.year - scene.dataYear);
    for (const Edit* edit : editsTouching(scene, box.grown(kEditShadeMetres))) {
        revision = hashValues(revision, edit->digest, scene.year);
        // A tile holds species' indices, which other edits shift.
        for (const EditSpecies& species : edit->species)
            revision = hashValues(revision, species.index.value_or(SIZE_MAX));
    }
    return revision;
}

uint64_t groundRevision(const Scene& scene) {
    return scene.ways[1] ? hashValues(scene.revision, scene.ways[1]->digest()) : scene.revision;
}

uint64_t editedRevision(const Scene& scene) {
    uint64_t revision = revisionWithin(scene, kEverywhere);
    for (const Edit& edit : editsOf(scene)) {
        if (edit.year > scene.year) revision = hashValues(revision, edit.digest);
    }
    return revision;
}

}  // namespace verdure
