#include "render/datasets/dataset_writer.hpp"

#include <set>

#include "render/scene/inventory.hpp"

namespace verdure {

Categories::Categories(const Scene& scene) {
    std::set<std::string> names;
    for (const Species& species : scene.species) {
        if (species.kind == PlantKind::Tree || species.kind == PlantKind::Snag) names.insert(species.name);
    }
    if (scene.inventory) {
        for (const auto& listed : scene.inventory->species) names.insert(listed.species.name);
    }
    names_.assign(names.begin(), names.end());
}

size_t Categories::numberOf(const std::string& species) {
    const size_t number = std::ranges::find(names_, species) - names_.begin();
    if (number == names_.size()) names_.push_back(species);
    return number;
}

const std::vector<DatasetFormat>& datasetFormats() {
    static const std::vector<DatasetFormat> kFormats{
        {"coco", false, {"annotations.json"}, cocoWriter},
        {"yolo", false, {"data.yaml"}, yoloWriter, kYoloLabelsFolder},
        {"colmap",
         true,
         {"sparse/0/cameras.txt", "sparse/0/images.txt", "sparse/0/points3D.txt"},
         colmapWriter},
        {"nerf", true, {"transforms.json"}, nerfWriter}};
    return kFormats;
}

}  // namespace verdure
