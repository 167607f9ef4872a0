#include "render/species/import/model_import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/species/import/assimp_model.hpp"
#include "render/species/import/close_material.hpp"
#include "render/species/import/gltf_model.hpp"
#include "render/species/import/imported_material.hpp"
#include "render/species/import/model_files.hpp"
#include "render/species/import/model_size.hpp"

namespace verdure {
namespace {

Box3 boundsBelow(const std::vector<ImportedMesh>& meshes, double height) {
    Box3 bounds;
    for (const ImportedMesh& mesh : meshes) {
        for (const PlantVertex& vertex : mesh.vertices) {
            if (vertex.anchor.z <= height) bounds.add(vertex.anchor);
        }
    }
    return bounds;
}

/// The file's origin, if the model stands on it or is a little sunk; otherwise the middle of its base.
vec3 findFoot(const std::vector<ImportedMesh>& meshes, const Box3& bounds) {
    const double height = bounds.size().z;
    const bool grounded = bounds.min.z <= 0 && bounds.min.z > -0.2 * height;
    const double ground = grounded ? 0 : bounds.min.z;
    const Box3 base = boundsBelow(meshes, ground + 0.05 * height);
    const bool centred = base.grown(0.02 * height).contains({0, 0, base.centre().z});
    return {centred ? dvec2(0) : dvec2(base.centre()), ground};
}

/// Puts the model's foot on the origin, and returns its size in its own units.
PlantSize standUp(std::vector<ImportedMesh>& meshes) {
    for (const ImportedMesh& mesh : meshes) {
        for (const PlantVertex& vertex : mesh.vertices) {
            if (!std::isfinite(glm::length(vertex.anchor) + glm::length(vertex.uv) +
                               glm::length(vertex.colour)))
                throw InputError("a vertex is not a finite number");
        }
    }
    const Box3 bounds = boundsBelow(meshes, std::numeric_limits<double>::infinity());
    if (bounds.size().z < 1e-6) throw InputError("the model has no height; y must be up");
    const vec3 foot = findFoot(meshes, bounds);
    for (ImportedMesh& mesh : meshes) {
        for (PlantVertex& vertex : mesh.vertices) vertex.anchor -= foot;
    }
    const float height = static_cast<float>(bounds.max.z) - foot.z;
    return {height, std::max(static_cast<float>(0.5 * (bounds.size().x + bounds.size().y)), 0.01F * height),
            0};
}

PlantSize scaleTo(float heightMetres, const PlantSize& own, std::vector<ImportedMesh>& meshes) {
    const float scale = heightMetres / own.heightMetres;
    for (ImportedMesh& mesh : meshes) {
        for (PlantVertex& vertex : mesh.vertices) vertex.anchor *= scale;
    }
    return {heightMetres, scale * own.crownDiameterMetres, 0};
}

template <typename T>
uint64_t hashValues(const std::vector<T>& values, uint64_t seed) {
    return hashBytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, seed);
}

uint64_t hashSurface(const SourceSurface& surface, uint64_t seed) {
    const SourceMaterial& material = surface.material;
    uint64_t hash = hashValues(std::vector{vec4(material.colourFactor, material.alphaCutoff)}, seed);
    for (const SourcePicture* picture : {&material.colour, &material.mask, &material.normals})
        hash = hashBytes(picture->bytes ? std::string_view(*picture->bytes) : "", hash);
    return hashValues(surface.mesh.indices, hashValues(surface.mesh.vertices, hash));
}

ImportedPlant plantOf(std::vector<SourceSurface> surfaces, const ModelName& name,
                      std::optional<float> heightMetres) {
    ImportedPlant plant;
    std::vector<ImportedMesh> meshes;
    for (SourceSurface& surface : surfaces) {
        plant.contentHash = hashSurface(surface, plant.contentHash);
        ImportedMaterial material = importMaterial(surface.material, kMaterialTexels);
        const int closeLevels = closeLevelsFor(material.largestSideTexels);
        plant.closeSources.push_back({closeLevels, closeLevels > 0 ? surface.material : SourceMaterial()});
        plant.materials.push_back(std::move(material.maps));
        meshes.push_back(std::move(surface.mesh));
    }
    const PlantSize own = standUp(meshes);
    if (!heightMetres) plant.heightUnits = own.heightMetres;
    plant.model.size =
        scaleTo(heightMetres ? *heightMetres : heightMetresOf(own.heightMetres, name), own, meshes);
    plant.model.parts = makeImportedParts(std::move(meshes), plant.materials, plant.model.size.heightMetres);
    return plant;
}

}  // namespace

ImportedPlant importModel(const std::filesystem::path& path, std::optional<float> heightMetres) {
    const ModelName name(path);
    const std::string bytes = readFile(name.file, kMaxModelBytes);
    try {
        if (bytes.empty()) throw InputError("the file is empty, so the model has no geometry");
        std::optional<std::vector<SourceSurface>> surfaces = readGltf(bytes, path.parent_path());
        return plantOf(surfaces ? *std::move(surfaces) : readWithAssimp(name.file), name, heightMetres);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

vec3 meanFoliageColour(const ImportedPlant& plant) {
    dvec4 sum(0);
    for (const PlantMaterial& material : plant.materials) {
        if (!material.foliage) continue;
        for (const u8vec4 texel : material.albedo.values()) {
            if (texel.a >= 128) sum += dvec4(linearFromSrgb(texel), 1);
        }
    }
    // Seasons divide by this colour, so no channel may be zero.
    return glm::max(vec3(sum / std::max(sum.a, 1.0)), 1e-3F);
}

}  // namespace verdure
