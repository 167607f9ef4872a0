#include "render/species/import/gltf_draco.hpp"

#include <draco/compression/decode.h>

namespace verdure {
namespace {

std::vector<vec4> valuesOf(draco::Mesh& mesh, int uniqueId, bool normalised) {
    const int id = mesh.GetAttributeIdByUniqueId(uniqueId);
    if (id < 0) throw InputError(fmt::format("its Draco data lack attribute {}", uniqueId));
    draco::PointAttribute& attribute = *mesh.attribute(id);
    attribute.set_normalized(normalised);  // Encoders do not always repeat what the accessor says.
    std::vector<vec4> values(mesh.num_points(), vec4(0));
    for (uint32_t point = 0; point < mesh.num_points(); ++point)
        attribute.ConvertValue<float>(attribute.mapped_index(draco::PointIndex(point)), 4, &values[point].x);
    return values;
}

}  // namespace

std::optional<DracoPrimitive> readDraco(GltfFile& file, const tinygltf::Primitive& primitive) {
    const tinygltf::Value& extension = extensionOf(primitive.extensions, "KHR_draco_mesh_compression");
    if (!extension.IsObject()) return std::nullopt;
    const std::string_view bytes = file.view(indexIn(extension, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw InputError("its Draco data are damaged: " + decoded.status().error_msg_string());
    const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();

    DracoPrimitive result;
    for (uint32_t face = 0; face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face)))
            result.indices.push_back(corner.value());
    }
    for (const auto& [name, accessor] : primitive.attributes) {
        const int id = indexIn(memberOf(extension, "attributes"), name);
        if (id >= 0)
            result.attributes[name] =
                valuesOf(*mesh, id, itemAt(file.model().accessors, accessor, "accessor").normalized);
    }
    return result;
}

}  // namespace verdure
