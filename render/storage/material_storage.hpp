#pragma once

#include "render/bake/baked_models.hpp"
#include "render/core/slot_table.hpp"
#include "render/gl/bindings.hpp"
#include "shaders/blocks.h"

namespace verdure {

/// Keeps the textures of meshes in the layers of texture arrays.
class MaterialStorage {
public:
    static constexpr size_t kLayerBytes = 9 * square(size_t{kMaterialTexels}) * 4 / 3;
    /// A species' content hash, one of its materials, and a section of that: see material_sections.hpp.
    using Key = std::tuple<uint64_t, int, int>;

    /// Uploads those that are missing, and returns each one's layer.
    std::map<Key, uint32_t> store(const std::map<Key, const Species*>& wanted);
    gl::Bindings bindings() const;

private:
    static constexpr size_t kMostLayers = size_t{1} << gpu::kMaterialBits;

    SlotTable<Key> slots_{kMostLayers};
    gl::Texture masks_;
    gl::Texture albedos_;
    gl::Texture normals_;
};

}  // namespace verdure
