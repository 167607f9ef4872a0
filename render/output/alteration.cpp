#include "render/output/alteration.hpp"

#include "render/scene/edits/edit.hpp"

namespace verdure {

OrderedJson alterationJson(const Shot& shot) {
    const Labels& labels = shot.frame.labels;
    std::map<uint32_t, size_t> pixelsByEdit;
    for (const Edit& edit : editsOf(shot.scene)) {
        if (edit.removes() || edit.op == EditOp::Road) pixelsByEdit[edit.number] = 0;
    }
    size_t land = 0;
    size_t opened = 0;
    for (size_t pixel = 0; pixel < labels.land.values().size(); ++pixel) {
        if (labels.land.values()[pixel] == 0) continue;
        ++land;
        if (const uint32_t number = labels.edits.values()[pixel]; number > 0) {
            ++opened;
            ++pixelsByEdit[number];
        }
    }
    const auto percentOf = [&](size_t pixels) {
        return std::round(1e5 * static_cast<double>(pixels) /
                          static_cast<double>(std::max<size_t>(land, 1))) /
               1e3;
    };
    OrderedJson byEdit = OrderedJson::object();
    for (const auto& [number, pixels] : pixelsByEdit) byEdit[std::to_string(number)] = percentOf(pixels);
    return {{"percent", percentOf(opened)}, {"by_edit", byEdit}, {"land_pixels", land}};
}

}  // namespace verdure
