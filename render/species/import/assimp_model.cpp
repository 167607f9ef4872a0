#include "render/species/import/assimp_model.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/StringUtils.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <span>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/species/import/model_files.hpp"
#include "render/species/import/mtl_options.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// Assimp skips an indented line of an OBJ, and does not count .5 as a number. Either loses a vertex.
std::string respelled(std::string_view obj) {
    std::string mended;
    mended.reserve(obj.size());
    const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
    char keyword = 0;
    char last = '\n';
    for (const char letter : obj) {
        const bool startsLine = last == '\n' || last == '\r';
        if (startsLine && isBlank(letter)) continue;
        if (startsLine) keyword = letter;
        if (keyword == 'v' && isBlank(last) && letter == '.') mended += '0';
        mended += last = letter;
    }
    return mended;
}

/// Finds and reads the files that Assimp asks for. It also notices a missing material library, without which
/// Assimp would quietly make an OBJ all grey.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    explicit ModelFiles(fs::path folder) : folder_(std::move(folder)) {}

    /// Assimp's own would open the file, wherever it lies.
    bool Exists(const char* file) const override { return findNamedFile(folder_, file).has_value(); }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        // Assimp takes spaces at the end of an OBJ's line for part of the name.
        std::string name = file;
        name = ai_trim(name);
        const std::optional<fs::path> path = findNamedFile(folder_, name);
        const auto [entry, isNew] = contents_.try_emplace(path.value_or(""));
        std::string& bytes = entry->second;
        if (path && isNew) bytes = readFile(*path, kMaxModelBytes);
        if (isNew && lowerCase(name).ends_with(".obj")) bytes = respelled(bytes);
        if (lowerCase(name).ends_with(".mtl")) {
            if (isNew) bytes = takeTextureOptions(bytes, placements_);
            // Assimp tries other names after the one that the model gives.
            if (!bytes.empty()) missingLibrary_.clear();
            if (bytes.empty() && missingLibrary_.empty()) missingLibrary_ = fs::path(name).filename();
        }
        if (bytes.empty()) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    }

    const std::string& missingLibrary() const { return missingLibrary_; }

    TexturePlacement placementOf(const aiMaterial& material) const {
        const auto found = placements_.find(material.GetName().C_Str());
        return found == placements_.end() ? TexturePlacement{} : found->second;
    }

private:
    fs::path folder_;
    std::map<fs::path, std::string> contents_;
    std::map<std::string, TexturePlacement> placements_;
    std::string missingLibrary_;
};

/// A mesh where one node puts it.
struct Placement {
    const aiMesh* mesh;
    mat4 sceneFromMesh;
};

std::map<unsigned, std::vector<Placement>> placementsByMaterial(const aiScene& scene) {
    std::map<unsigned, std::vector<Placement>> placements;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        const auto [node, sceneFromParent] = pending.back();
        pending.pop_back();
        const aiMatrix4x4 sceneFromNode = sceneFromParent * node->mTransformation;
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh* mesh = scene.mMeshes[index];
            if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) continue;
            placements[mesh->mMaterialIndex].push_back(
                {mesh, glm::transpose(glm::make_mat4(&sceneFromNode.a1))});
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, sceneFromNode);
    }
    return placements;
}

void checkLimits(const aiScene& scene) {
    const auto byMaterial = placementsByMaterial(scene);
    size_t triangles = 0;
    for (const auto& [material, placements] : byMaterial) {
        for (const Placement& placement : placements) triangles += placement.mesh->mNumFaces;
    }
    expectWithinLimits(triangles, byMaterial.size());
}

const aiScene& readScene(Assimp::Importer& importer, const ModelFiles& files, const fs::path& path) {
    const auto checked = [&](const aiScene* scene) -> const aiScene& {
        if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
        throw InputError(
            fmt::format("the model has no geometry that can be read: {}", importer.GetErrorString()));
    };
    constexpr unsigned kBeforeCounting = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    checkLimits(checked(importer.ReadFile(path.string(), kBeforeCounting)));
    if (!files.missingLibrary().empty())
        throw InputError(fmt::format("its material file '{}' is missing or empty", files.missingLibrary()));
    return checked(
        importer.ApplyPostProcessing(aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices));
}

SourceMaterial materialOf(const aiScene& scene, const aiMaterial& material, const fs::path& folder) {
    const auto texture = [&](aiTextureType type) -> SourcePicture {
        aiString given;
        if (material.GetTexture(type, 0, &given) != AI_SUCCESS) return {};
        std::string name = given.C_Str();
        const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
        if (embedded == nullptr) return readNamedTexture(folder, ai_trim(name));
        return {name, std::make_shared<const std::string>(reinterpret_cast<const char*>(embedded->pcData),
                                                          embedded->mWidth)};
    };
    SourceMaterial source{texture(aiTextureType_DIFFUSE), texture(aiTextureType_OPACITY),
                          texture(aiTextureType_NORMALS)};
    // OBJ's map_Bump is meant for heights, but most exporters put normal maps there.
    if (!source.normals.bytes) source.normals = texture(aiTextureType_HEIGHT);
    // Beside a texture, OBJ's Kd is a viewport colour that exporters leave at anything, even black.
    aiColor4D factor(1, 1, 1, 1);
    if (!source.colour.bytes) material.Get(AI_MATKEY_COLOR_DIFFUSE, factor);
    source.colourFactor = {factor.r, factor.g, factor.b};
    return source;
}

ImportedMesh meshOf(const aiMesh& mesh, const TexturePlacement& placement) {
    const auto vectorOf = [](const aiVector3D& vector) { return vec3(vector.x, vector.y, vector.z); };
    ImportedMesh own;
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        PlantVertex vertex{.anchor = vectorOf(mesh.mVertices[index])};
        if (mesh.HasNormals()) vertex.normal = vectorOf(mesh.mNormals[index]);
        if (mesh.HasTextureCoords(0)) {
            const vec2 uv =
                vec2(vectorOf(mesh.mTextureCoords[0][index])) * placement.scale + placement.offset;
            vertex.uv = {uv.x, 1 - uv.y};
        }
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& colour = mesh.mColors[0][index];
            vertex.colour = {colour.r, colour.g, colour.b};
        }
        own.vertices.push_back(vertex);
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) own.indices.insert(own.indices.end(), face.mIndices, face.mIndices + 3);
    }
    return own;
}

}  // namespace

std::vector<SourceSurface> readWithAssimp(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    Assimp::Importer importer;
    auto* files = new ModelFiles(whole.parent_path());
    importer.SetIOHandler(files);  // The importer deletes it.
    const aiScene& scene = readScene(importer, *files, whole);
    std::vector<SourceSurface> surfaces;
    for (const auto& [index, placements] : placementsByMaterial(scene)) {
        const aiMaterial& material = *scene.mMaterials[index];
        surfaces.push_back({materialOf(scene, material, path.parent_path())});
        for (const auto& [mesh, sceneFromMesh] : placements)
            appendPlaced(surfaces.back().mesh, meshOf(*mesh, files->placementOf(material)), sceneFromMesh);
    }
    return surfaces;
}

}  // namespace verdure
