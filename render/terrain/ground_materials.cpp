#include "render/terrain/ground_materials.hpp"

#include "render/core/json_reader.hpp"

namespace verdure {
namespace {

/// A colour that a material does not give is its reflectance.
vec3 colourOf(const JsonReader& material, const char* key) {
    const std::vector<JsonReader> items = material.find(key).value_or(material.at("reflectance")).items(3, 3);
    return {items[0].number({0, 1}), items[1].number({0, 1}), items[2].number({0, 1})};
}

GroundMaterials readMaterials() {
    const JsonReader root = embeddedJson("config/ground/materials.json");
    const auto material = [&](const char* name) {
        const JsonReader json = root.at(name);
        json.allowOnly({"about", "reflectance", "variant", "autumn", "mean", "blades"});
        return gpu::GroundMaterial{.reflectance = colourOf(json, "reflectance"),
                                   .blades = static_cast<float>(json.numberOr("blades", {0, 1}, 0)),
                                   .variant = colourOf(json, "variant"),
                                   .autumn = colourOf(json, "autumn")};
    };
    const auto mean = [&](const char* name) { return colourOf(root.at(name), "mean"); };
    return {
        {material("turf"), material("heath"), material("soil"), material("litter"), material("sand"),
         material("scree"), material("rock"), material("snow"), material("crop"), material("paving"),
         material("gravel")},
        {mean("turf"), mean("soil"), mean("litter"), mean("rock"), mean("scree"), mean("sand"), mean("snow")},
        mean("cutover")};
}

}  // namespace

const GroundMaterials& groundMaterials() {
    static const GroundMaterials kRead = readMaterials();
    return kRead;
}

}  // namespace verdure
