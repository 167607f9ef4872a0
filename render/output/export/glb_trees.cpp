#include "render/output/export/glb_trees.hpp"

#include <fmt/core.h>

#include "render/bake/baked_models.hpp"
#include "render/core/text.hpp"
#include "render/output/codec/picture.hpp"

namespace verdure {
namespace {

constexpr float kAlphaCutoff = 0.5F;

/// glTF's vertex colours end at 1 and a model's do not, so what they lose goes into the texture.
float brighten(Image& albedo) {
    constexpr float kMostGain = 2;
    float brightest = 1 / kMostGain;
    for (const u8vec4 texel : albedo.values())
        brightest = std::max(brightest, linearFromSrgb(std::max({texel.r, texel.g, texel.b})));
    for (u8vec4& texel : albedo.values()) texel = srgbFromLinear(linearFromSrgb(texel) / brightest, texel.a);
    return 1 / brightest;
}

/// The share is as small as it can be, so a viewer that ignores it shows the leaves only a little too bright.
void letLightThrough(const Species& species, GlbMaterial& material) {
    const vec3 through = species.leafColours.summer * species.leafTransmission * gpu::kThroughLeafTint;
    material.transmittedShare = std::min(std::max({through.r, through.g, through.b}), 0.5F);
    material.transmittedColour = glm::min(through / std::max(material.transmittedShare, 1e-6F), 1.0F);
}

/// In a forest, a crown is stretched until it fills its circle, as it is in pictures.
float modelCrownMetres(const Species& species, const Plant& plant, const PlantSize& built) {
    if (plant.id.layer != PlantLayer::Forest || plant.fallen) return built.crownDiameterMetres;
    return modelSummaryOf({species, plant.variant, false})->shape.model.filledCrownMetres;
}

vec3 unitOrUp(vec3 normal) {
    return glm::length(normal) > 1e-6F ? glm::normalize(normal) : vec3(0, 0, 1);
}

/// The finest level, with only the vertices that it uses.
GlbSurface surfaceOf(const PlantPart& part, int material, float gain) {
    constexpr uint32_t kUnused = UINT32_MAX;
    const PartLevel& level = part.levels.front();
    GlbSurface surface{.material = material};
    std::vector<uint32_t> renumbered(part.vertices.size(), kUnused);
    for (const uint32_t index : level.indices) {
        if (renumbered[index] == kUnused) {
            const PlantVertex& vertex = part.vertices[index];
            renumbered[index] = static_cast<uint32_t>(surface.positions.size());
            surface.positions.push_back(vertex.anchor + level.offsetScale * vertex.offset);
            surface.normals.push_back(unitOrUp(vertex.normal));
            surface.uvs.push_back(vertex.uv);
            surface.colours.push_back(glm::clamp(vertex.colour / gain, 0.0F, 1.0F));
        }
        surface.indices.push_back(renumbered[index]);
    }
    return surface;
}

/// A node cannot shear, so a tree tilts to its lean. What has fallen tilts with the ground.
dmat3 rotationOf(const Plant& plant) {
    const dvec3 up = glm::normalize(plant.fallen ? dvec3(plant.groundNormal) : dvec3(plant.lean, 1));
    const dvec3 level(std::cos(plant.yawRadians), std::sin(plant.yawRadians), 0);
    const dvec3 y = glm::normalize(glm::cross(up, level));
    return {glm::cross(y, up), y, up};
}

void addFields(const PlantRow& row, GlbNode& node) {
    static const std::vector<std::string> kInTheTransform{
        "x", "y", "z", "variant", "yaw_deg", "lean_east", "lean_north", "traits", "crs"};
    for (size_t column = 0; column < row.values.size(); ++column) {
        const std::string& name = plantColumns()[column].name;
        if (isAmong(name, kInTheTransform)) continue;
        const FieldValue& value = row.values[column];
        if (const auto* number = std::get_if<double>(&value)) node.numbers.emplace_back(name, *number);
        const auto* text = std::get_if<std::string>(&value);
        if (text != nullptr && !text->empty()) node.texts.emplace_back(name, *text);
    }
}

}  // namespace

GlbTrees::GlbTrees(const Scene& scene, const dvec3& origin, GlbWriter& writer)
    : scene_(scene), origin_(origin), writer_(writer) {}

GlbTrees::Material GlbTrees::materialOf(size_t species, const PlantPart& part) {
    const std::pair key(species, part.material);
    if (const auto found = materials_.find(key); found != materials_.end()) return found->second;
    if (!textures_.contains(species)) textures_[species] = buildMaterials(scene_.species[species]);
    PlantMaterial& own = textures_[species].at(part.material);
    GlbMaterial material{.name = fmt::format("{} {} {}", scene_.species[species].name,
                                             own.foliage ? "foliage" : "surface", part.material),
                         .albedo = std::move(own.albedo),
                         .repeats = true};
    if (part.shape == PartShape::Cards || !isOpaque(material.albedo)) material.alphaCutoff = kAlphaCutoff;
    if (own.foliage) letLightThrough(scene_.species[species], material);
    const float gain = brighten(material.albedo) * (1 - material.transmittedShare);
    return materials_[key] = {writer_.addMaterial(material), gain};
}

const GlbTrees::Model& GlbTrees::modelOf(const Plant& plant) {
    const std::pair<size_t, int> key(plant.species, plant.variant);
    if (const auto found = models_.find(key); found != models_.end()) return found->second;
    const Species& species = scene_.species[plant.species];
    const PlantModel model = buildModel(species, plant.variant, false);
    std::vector<GlbSurface> surfaces;
    for (const PlantPart& part : model.parts) {
        if (part.levels.front().indices.empty()) continue;
        const Material material = materialOf(plant.species, part);
        surfaces.push_back(surfaceOf(part, material.index, material.gain));
    }
    const std::string name = fmt::format("{} {}", species.name, plant.variant);
    return models_[key] = {writer_.addMesh(name, surfaces), model.size};
}

int GlbTrees::add(const PlantRow& row) {
    const Plant& plant = *row.plant;
    const Model& model = modelOf(plant);
    const double across =
        plant.size.crownDiameterMetres / modelCrownMetres(scene_.species[plant.species], plant, model.size);
    GlbNode node{.name = std::get<std::string>(row.values.front()),
                 .mesh = model.mesh,
                 .position = dvec3(plant.ground, plant.elevationMetres) - origin_,
                 .rotation = rotationOf(plant),
                 .scale = {across, across, plant.size.heightMetres / model.size.heightMetres}};
    addFields(row, node);
    return writer_.addNode(node);
}

}  // namespace verdure
