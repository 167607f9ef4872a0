#include "render/species/import/gltf_file.hpp"

#include <fmt/ranges.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/species/import/gltf_encodings.hpp"
#include "render/species/import/model_files.hpp"

namespace verdure {
namespace {

using nlohmann::json;

/// Lights are no part of a plant, and an unlit material is lit like any other.
const std::vector<std::string>& knownExtensions() {
    static const std::vector<std::string> kNames{
        "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "EXT_texture_webp",
        "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",        "KHR_mesh_quantization",   "KHR_texture_transform"};
    return kNames;
}

void expectKnownExtensions(const json& document) {
    std::vector<std::string> unknown;
    for (const json& name : document.value("extensionsRequired", json::array())) {
        if (!isAmong(name.get<std::string>(), knownExtensions()))
            unknown.push_back(excerpt(name.get<std::string>()));
    }
    if (unknown.empty()) return;
    throw InputError(fmt::format("it requires {}, which Verdure cannot read; export it again without that",
                                 fmt::join(unknown, " and ")));
}

/// Writing JSON out and TinyGLTF's parser both recurse, and would overflow the stack.
void expectShallow(const json& value, int levelsLeft = 64) {
    if (!value.is_structured()) return;
    if (levelsLeft == 0) throw InputError("its JSON is nested too deeply");
    for (const json& child : value) expectShallow(child, levelsLeft - 1);
}

/// TinyGLTF insists that indices have a buffer view, which Draco's do not. Any view will do, since it is not
/// read.
void lendViewsToDracoIndices(json& document) {
    const json::json_pointer view("/extensions/KHR_draco_mesh_compression/bufferView");
    for (const json& mesh : document.value("meshes", json::array())) {
        for (const json& primitive : mesh.value("primitives", json::array())) {
            if (primitive.contains(view) && primitive.contains("indices"))
                document.at("accessors")
                    .at(primitive.at("indices").get<size_t>())
                    .emplace("bufferView", primitive.at(view));
        }
    }
}

tinygltf::Model parseDescription(json document) {
    lendViewsToDracoIndices(document);
    for (const char* key : {"buffers", "images", "animations", "skins", "cameras", "extensions"})
        document.erase(key);
    const std::string text = document.dump();
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), ""))
        return model;
    throw InputError(fmt::format("it is not valid glTF: {}", error.substr(0, error.find('\n'))));
}

void undoFilter(const std::string& filter, std::string& bytes, size_t count, size_t stride) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        throw InputError(fmt::format("its meshopt filter '{}' cannot be read", excerpt(filter)));
    }
}

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);

/// The decoders assert these conditions, and do not report them.
MeshoptDecoder meshoptDecoderFor(const std::string& mode, size_t count, size_t stride) {
    const bool fitsIndices = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0)
        return &meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && fitsIndices && count % 3 == 0) return &meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && fitsIndices) return &meshopt_decodeIndexSequence;
    throw InputError(fmt::format("its meshopt data have a mode or stride that cannot be read: '{}', {}",
                                 excerpt(mode), stride));
}

}  // namespace

std::optional<GltfFile> GltfFile::open(const std::string& bytes, const std::filesystem::path& folder) {
    const std::optional<GltfChunks> chunks = chunksOf(bytes);
    if (!chunks) return std::nullopt;
    try {
        json document = json::parse(asAscii(chunks->json));
        expectShallow(document);
        if (!document.value("/asset/version"_json_pointer, json()).dump().starts_with("\"2"))
            return std::nullopt;
        expectKnownExtensions(document);
        GltfFile file;
        file.folder_ = folder;
        for (const json& buffer : document["buffers"]) file.buffers_.push_back({buffer.value("uri", "")});
        for (const json& image : document["images"])
            file.images_.push_back({image.value("uri", ""), image.value("bufferView", -1)});
        if (!file.buffers_.empty() && file.buffers_.front().uri.empty())
            file.buffers_.front().bytes = std::make_shared<const std::string>(chunks->binary);
        file.model_ = parseDescription(std::move(document));
        return file;
    } catch (const json::exception& error) {
        const std::string_view message = error.what();  // It starts "[json.exception.parse_error.101] ".
        throw InputError(fmt::format("it is not valid glTF: {:.200}", message.substr(message.find(']') + 2)));
    }
}

std::string_view GltfFile::bufferRange(int index, double offsetBytes, double lengthBytes) {
    Resource& buffer = itemAt(buffers_, index, "buffer");
    if (!buffer.bytes && isDataUri(buffer.uri))
        buffer.bytes = std::make_shared<const std::string>(dataOf(buffer.uri));
    if (!buffer.bytes) {
        const std::string name = percentDecoded(buffer.uri);
        const std::optional<std::filesystem::path> path = findNamedFile(folder_, name);
        if (!path) throw InputError(fmt::format("its buffer '{}' is missing", name));
        buffer.bytes = std::make_shared<const std::string>(readFile(*path, kMaxModelBytes));
    }
    if (offsetBytes < 0 || lengthBytes < 0 ||
        offsetBytes + lengthBytes > static_cast<double>(buffer.bytes->size())) {
        const bool isFile = !buffer.uri.empty() && !isDataUri(buffer.uri);
        throw InputError(
            fmt::format("its buffer '{}' is truncated", isFile ? buffer.uri : std::to_string(index)));
    }
    return std::string_view(*buffer.bytes)
        .substr(static_cast<size_t>(offsetBytes), static_cast<size_t>(lengthBytes));
}

std::string GltfFile::decompressed(const tinygltf::Value& meshopt) {
    const auto count = static_cast<size_t>(std::max(indexIn(meshopt, "count"), 0));
    const auto stride = static_cast<size_t>(std::max(indexIn(meshopt, "byteStride"), 0));
    const auto decode = meshoptDecoderFor(memberOf(meshopt, "mode").Get<std::string>(), count, stride);
    decompressedBytes_ += count * stride;
    if (decompressedBytes_ > kMaxModelBytes)
        throw InputError(
            fmt::format("its meshopt data unpack to more than the limit of {} bytes", kMaxModelBytes));
    const std::string_view packed =
        bufferRange(indexIn(meshopt, "buffer"), numberOr(memberOf(meshopt, "byteOffset"), 0),
                    numberOr(memberOf(meshopt, "byteLength"), 0));
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
               packed.size()) != 0)
        throw InputError("its meshopt data are damaged");
    undoFilter(memberOf(meshopt, "filter").Get<std::string>(), bytes, count, stride);
    return bytes;
}

std::string_view GltfFile::view(int index) {
    const tinygltf::BufferView& view = itemAt(model_.bufferViews, index, "buffer view");
    const tinygltf::Value& meshopt = extensionOf(view.extensions, "EXT_meshopt_compression");
    if (!meshopt.IsObject())
        return bufferRange(view.buffer, static_cast<double>(view.byteOffset),
                           static_cast<double>(view.byteLength));
    if (!decompressedViews_.contains(index)) decompressedViews_.emplace(index, decompressed(meshopt));
    return decompressedViews_.at(index);
}

SourcePicture GltfFile::image(int index) {
    Resource& image = itemAt(images_, index, "image");
    const bool isFile = image.view < 0 && !isDataUri(image.uri);
    const std::string name = isFile ? percentDecoded(image.uri) : fmt::format("image {}", index);
    if (!image.bytes && isFile) image.bytes = readNamedTexture(folder_, name).bytes;
    if (!image.bytes)
        image.bytes = std::make_shared<const std::string>(image.view < 0 ? dataOf(image.uri)
                                                                         : std::string(view(image.view)));
    return {name, image.bytes};
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value kNull;
    const auto found = extensions.find(name);
    return found == extensions.end() ? kNull : found->second;
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
    return extensionOf(object.Get<tinygltf::Value::Object>(), key);
}

double numberOr(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int indexIn(const tinygltf::Value& object, const std::string& key) {
    return static_cast<int>(std::clamp<double>(numberOr(memberOf(object, key), -1), -1, INT32_MAX));
}

}  // namespace verdure
