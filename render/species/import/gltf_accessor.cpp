#include "render/species/import/gltf_accessor.hpp"

#include <cstring>
#include <limits>

namespace verdure {
namespace {

/// Where and how the elements of an array lie.
struct Layout {
    int view;
    size_t offsetBytes;
    size_t count;
    int componentType;
    int components = 1;
    bool normalised = false;
};

template <typename Component>
std::vector<vec4> readElements(GltfFile& file, const Layout& layout) {
    const std::string_view bytes = file.view(layout.view);
    const size_t elementBytes = layout.components * sizeof(Component);
    const size_t stride = std::max(file.model().bufferViews[layout.view].byteStride, elementBytes);
    if (layout.count == 0) return {};
    if (layout.offsetBytes > bytes.size() ||
        (layout.count - 1) * stride + elementBytes > bytes.size() - layout.offsetBytes)
        throw InputError(fmt::format("an accessor runs past the end of buffer view {}", layout.view));
    const bool normalised = layout.normalised && std::is_integral_v<Component>;
    std::vector<vec4> elements(layout.count);
    for (size_t index = 0; index < layout.count; ++index) {
        std::array<Component, 4> stored{};
        std::memcpy(stored.data(), bytes.data() + layout.offsetBytes + index * stride, elementBytes);
        const vec4 value(stored[0], stored[1], stored[2], stored[3]);
        elements[index] =
            normalised ? glm::max(value / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F)
                       : value;
    }
    return elements;
}

std::vector<vec4> readArray(GltfFile& file, const Layout& layout) {
    if (layout.count > kMaxGltfElements)
        throw InputError(
            fmt::format("an accessor has {} elements, and the limit is {}", layout.count, kMaxGltfElements));
    if (layout.components < 1 || layout.components > 4)
        throw InputError("an accessor of a mesh holds matrices");
    if (layout.view < 0) return {layout.count, vec4(0)};
    switch (layout.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return readElements<int8_t>(file, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return readElements<uint8_t>(file, layout);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return readElements<int16_t>(file, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return readElements<uint16_t>(file, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return readElements<uint32_t>(file, layout);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return readElements<float>(file, layout);
        default:
            throw InputError(
                fmt::format("an accessor has the unknown component type {}", layout.componentType));
    }
}

}  // namespace

std::vector<vec4> readAccessor(GltfFile& file, int index) {
    const tinygltf::Accessor& accessor = itemAt(file.model().accessors, index, "accessor");
    Layout layout{accessor.bufferView,
                  accessor.byteOffset,
                  accessor.count,
                  accessor.componentType,
                  tinygltf::GetNumComponentsInType(accessor.type),
                  accessor.normalized};
    std::vector<vec4> elements = readArray(file, layout);
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse) return elements;

    layout.view = sparse.values.bufferView;
    layout.offsetBytes = sparse.values.byteOffset;
    layout.count = sparse.count;
    const std::vector<vec4> values = readArray(file, layout);
    const std::vector<vec4> places =
        readArray(file, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                         layout.count, sparse.indices.componentType});
    for (size_t item = 0; item < places.size(); ++item) {
        const float place = places[item].x;
        if (!(place >= 0 && place < static_cast<float>(elements.size())))
            throw InputError(fmt::format("sparse accessor {} has an index past its end", index));
        elements[static_cast<size_t>(place)] = values[item];
    }
    return elements;
}

}  // namespace verdure
