#include "render/species/import/model_import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/StringUtils.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <map>
#include <span>

#include "render/core/error.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/species/growth/skeleton.hpp"
#include "render/species/import/imported_material.hpp"
#include "render/species/import/imported_part.hpp"
#include "render/species/limits.hpp"

namespace verdure {
namespace {

constexpr uintmax_t kMaxModelBytes = uintmax_t{256} << 20;
constexpr size_t kMaxMaterials = 32;

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view problem) {
    throw InputError(fmt::format("{}: {}", path.string(), problem));
}

/// Notes the files that a model reads. It also notices a missing material library, without which Assimp would
/// quietly make an OBJ all grey.
class WatchedFiles : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* file, const char* mode) override {
        // It also takes spaces at the end of an OBJ's line for part of the name.
        std::string name = file;
        const std::filesystem::path path = ai_trim(name);
        std::error_code error;
        const bool usable = std::filesystem::file_size(path, error) > 0 && !error;
        Assimp::IOStream* stream = usable ? DefaultIOSystem::Open(path.c_str(), mode) : nullptr;
        if (stream != nullptr) noteInputFile(path);
        if (lowerCase(path.extension().string()) != ".mtl") return stream;
        // Assimp tries other names after the one that the model gives.
        if (stream != nullptr) missingLibrary_.clear();
        if (stream == nullptr && missingLibrary_.empty()) missingLibrary_ = path.filename();
        return stream;
    }

    const std::string& missingLibrary() const { return missingLibrary_; }

private:
    std::string missingLibrary_;
};

/// A mesh where one node puts it.
struct Placement {
    const aiMesh* mesh;
    aiMatrix4x4 sceneFromMesh;
};

std::vector<Placement> placeMeshes(const aiScene& scene) {
    std::vector<Placement> placements;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        const auto [node, sceneFromParent] = pending.back();
        pending.pop_back();
        const aiMatrix4x4 sceneFromNode = sceneFromParent * node->mTransformation;
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh* mesh = scene.mMeshes[index];
            if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0)
                placements.push_back({mesh, sceneFromNode});
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            pending.emplace_back(child, sceneFromNode);
        }
    }
    return placements;
}

void checkTriangleCount(const aiScene& scene, const std::filesystem::path& path) {
    size_t triangles = 0;
    for (const Placement& placement : placeMeshes(scene)) triangles += placement.mesh->mNumFaces;
    if (triangles == 0) refuse(path, "the model has no geometry");
    if (triangles > kMaxPlantTriangles) {
        refuse(path,
               fmt::format("the model has {} triangles, and the limit is {}", triangles, kMaxPlantTriangles));
    }
}

const aiScene& readScene(Assimp::Importer& importer, const std::filesystem::path& path) {
    std::error_code error;
    const uintmax_t bytes = std::filesystem::file_size(path, error);
    if (error) refuse(path, "cannot read it: " + error.message());
    if (bytes == 0) refuse(path, "the file is empty, so the model has no geometry");
    if (bytes > kMaxModelBytes)
        refuse(path, fmt::format("it is {} bytes long, and the limit is {}", bytes, kMaxModelBytes));

    const auto checked = [&](const aiScene* scene) -> const aiScene& {
        if (scene == nullptr || scene->mRootNode == nullptr) {
            refuse(path,
                   fmt::format("the model has no geometry that can be read: {}", importer.GetErrorString()));
        }
        return *scene;
    };
    constexpr unsigned kBeforeCounting = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    auto* files = new WatchedFiles;
    importer.SetIOHandler(files);  // The importer deletes it.
    checkTriangleCount(checked(importer.ReadFile(path.string(), kBeforeCounting)), path);
    if (!files->missingLibrary().empty())
        refuse(path, fmt::format("its material file '{}' is missing or empty", files->missingLibrary()));
    return checked(
        importer.ApplyPostProcessing(aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices));
}

vec3 zUpFromYUp(const aiVector3D& vector) {
    return {vector.x, -vector.z, vector.y};
}

void append(ImportedMesh& merged, const Placement& placement, const ImportedMaterial& material) {
    const aiMesh& mesh = *placement.mesh;
    const aiMatrix3x3 turnNormal = aiMatrix3x3(placement.sceneFromMesh).Inverse().Transpose();
    const auto first = static_cast<uint32_t>(merged.vertices.size());
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        PlantVertex vertex{.anchor = zUpFromYUp(placement.sceneFromMesh * mesh.mVertices[index])};
        if (mesh.HasNormals()) vertex.normal = unitOrUp(zUpFromYUp(turnNormal * mesh.mNormals[index]));
        vertex.crownNormal = vertex.normal;
        if (mesh.HasTextureCoords(material.uvChannel)) {
            const aiVector3D& uv = mesh.mTextureCoords[material.uvChannel][index];
            vertex.uv = material.uvTransform * vec3(uv.x, uv.y, 1);
        }
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& colour = mesh.mColors[0][index];
            vertex.colour = glm::clamp(vec3(colour.r, colour.g, colour.b), 0.0F, 1.0F);
        }
        merged.vertices.push_back(vertex);
    }
    const bool mirrored = placement.sceneFromMesh.Determinant() < 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
            merged.indices.push_back(first + face.mIndices[corner]);
        }
    }
}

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

PlantSize standUp(std::vector<ImportedMesh>& meshes, std::optional<float> heightMetres,
                  const std::filesystem::path& path) {
    for (const ImportedMesh& mesh : meshes) {
        for (const PlantVertex& vertex : mesh.vertices) {
            if (!std::isfinite(glm::length(vertex.anchor) + glm::length(vertex.uv))) {
                refuse(path, "a vertex is not a finite number");
            }
        }
    }
    const Box3 bounds = boundsBelow(meshes, std::numeric_limits<double>::infinity());
    if (bounds.size().z < 1e-6) refuse(path, "the model has no height; y must be up");
    const vec3 foot = findFoot(meshes, bounds);
    const float ownHeight = static_cast<float>(bounds.max.z) - foot.z;
    const float scale = heightMetres.value_or(ownHeight) / ownHeight;
    for (ImportedMesh& mesh : meshes) {
        for (PlantVertex& vertex : mesh.vertices) vertex.anchor = scale * (vertex.anchor - foot);
    }
    const auto width = static_cast<float>(0.5 * (bounds.size().x + bounds.size().y));
    return {scale * ownHeight, scale * std::max(width, 0.01F * ownHeight), 0};
}

template <typename T>
uint64_t hashValues(const std::vector<T>& values, uint64_t seed) {
    return hashBytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, seed);
}

}  // namespace

ImportedPlant importModel(const std::filesystem::path& path, std::optional<float> heightMetres) {
    Assimp::Importer importer;
    const aiScene& scene = readScene(importer, path);
    std::map<unsigned, std::vector<Placement>> byMaterial;
    for (const Placement& placement : placeMeshes(scene))
        byMaterial[placement.mesh->mMaterialIndex].push_back(placement);
    if (byMaterial.size() > kMaxMaterials) {
        refuse(path, fmt::format("the model has {} materials, and the limit is {}", byMaterial.size(),
                                 kMaxMaterials));
    }

    ImportedPlant plant;
    std::vector<ImportedMesh> meshes;
    for (const auto& [index, placements] : byMaterial) {
        ImportedMaterial material = importMaterial(scene, *scene.mMaterials[index], path);
        ImportedMesh& mesh = meshes.emplace_back();
        for (const Placement& placement : placements) append(mesh, placement, material);
        plant.contentHash = hashValues(mesh.indices, hashValues(mesh.vertices, plant.contentHash));
        plant.contentHash = hashValues(material.maps.albedo.values(), plant.contentHash);
        plant.contentHash = hashValues(material.maps.normal.values(), plant.contentHash);
        plant.materials.push_back(std::move(material.maps));
    }
    plant.model.size = standUp(meshes, heightMetres, path);
    plant.model.parts = makeImportedParts(std::move(meshes), plant.materials, plant.model.size.heightMetres);
    return plant;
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
