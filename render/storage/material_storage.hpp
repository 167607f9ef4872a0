#pragma once

#include <map>
#include <set>

#include "render/bake/bake_cache.hpp"
#include "render/core/cache.hpp"
#include "render/core/slot_table.hpp"
#include "render/gl/objects.hpp"
#include "render/scene/scene.hpp"
#include "render/species/plant_model.hpp"

namespace verdure {

struct SpeciesMaterials {
    std::vector<PlantMaterial> materials;
    size_t bytes() const {
        return materials.empty() ? 0 : 2 * materials.front().albedo.bytes() * materials.size();
    }
};

/// Makes the textures of meshes, and keeps them in the layers of texture arrays.
class MaterialStorage {
public:
    /// A species' content hash, and one of its materials.
    using Key = std::pair<uint64_t, int>;

    explicit MaterialStorage(size_t budgetBytes);

    /// Safe across threads.
    std::shared_ptr<const SpeciesMaterials> materialsOf(const Species& species);
    /// Uploads those that are missing, binds the arrays, and returns each one's layer.
    std::map<Key, uint32_t> bind(const std::map<Key, const Species*>& wanted, const BakeCache& bakes);

private:
    Cache<uint64_t, SpeciesMaterials> made_;
    SlotTable<Key> slots_;
    gl::Texture masks_;
    gl::Texture albedos_;
    gl::Texture normals_;
};

}  // namespace verdure
