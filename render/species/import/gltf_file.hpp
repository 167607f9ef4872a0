#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <filesystem>
#include <map>
#include <optional>

#include "render/core/error.hpp"
#include "render/species/source_material.hpp"

namespace verdure {

/// A glTF 2 or GLB file. TinyGLTF parses what it describes, and this class fetches the bytes that it refers
/// to, when they are first needed. TinyGLTF would refuse the empty buffers that meshopt leaves, and WebP in a
/// URI.
class GltfFile {
public:
    /// Empty if the bytes are not glTF 2. A file that requires an unknown extension is an InputError.
    static std::optional<GltfFile> open(const std::string& bytes, const std::filesystem::path& folder);

    const tinygltf::Model& model() const { return model_; }
    /// The bytes of a buffer view, decompressed.
    std::string_view view(int index);
    SourcePicture image(int index);

private:
    struct Resource {
        std::string uri;
        int view = -1;
        std::shared_ptr<const std::string> bytes;
    };

    std::string_view bufferRange(int index, double offsetBytes, double lengthBytes);
    std::string decompressed(const tinygltf::Value& meshopt);

    std::filesystem::path folder_;
    tinygltf::Model model_;
    std::vector<Resource> buffers_;
    std::vector<Resource> images_;
    std::map<int, std::string> decompressedViews_;
    size_t decompressedBytes_ = 0;
};

/// One of a file's nodes, meshes or the like. TinyGLTF checks no index.
template <typename Items>
auto& itemAt(Items& items, int index, std::string_view kind) {
    if (index >= 0 && index < std::ssize(items)) return items[index];
    throw InputError(fmt::format("it refers to {} {}, which it does not have", kind, index));
}

/// These give a null value, or the fallback, for whatever is missing.
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key);
double numberOr(const tinygltf::Value& value, double fallback);
/// It is -1 if the member is missing.
int indexIn(const tinygltf::Value& object, const std::string& key);

}  // namespace verdure
