#include "render/storage/model_storage.hpp"

#include "render/bake/material_sections.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"

namespace verdure {

gl::Bindings ModelStorage::storeViews(const PreparedPicture& picture, const Deadline& deadline) {
    assignSlots(picture);
    std::map<uint32_t, ModelId> missing;
    for (const auto& [model, slot] : slotOf_) {
        if (!residents_[slot].hasViews) missing.emplace(slot, model);
    }
    parallelInBatches(
        std::vector(missing.begin(), missing.end()),
        [&](const auto& entry) {
            deadline.check();
            return bakeOf(picture.models().sourceOf(entry.second));
        },
        [&](const auto& entry, const std::shared_ptr<const PlantBake>& bake) { upload(entry.first, *bake); });
    return storeRecords(picture) + gl::texture(gpu::kAtlasCoverageUnit, coverages_) +
           gl::texture(gpu::kAtlasAlbedoUnit, albedos_) + gl::texture(gpu::kAtlasNormalUnit, normals_) +
           gl::texture(gpu::kAtlasOpennessUnit, opennesses_);
}

void ModelStorage::assignSlots(const PreparedPicture& picture) {
    std::vector<uint64_t> keys;
    slotOf_.clear();
    for (const auto& [model, summary] : picture.shapes()) {
        const uint64_t key = picture.models().sourceOf(model).key();
        const size_t place =
            std::ranges::find(keys, key) - keys.begin();  // A scene may name one species twice.
        if (place == keys.size()) keys.push_back(key);
        slotOf_[model] = place;
    }
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) allocateAtlases();
    for (const size_t index : assignment.toFill) residents_[assignment.slots[index]] = {};
    for (auto& [model, slot] : slotOf_) slot = assignment.slots[slot];
}

void ModelStorage::allocateAtlases() {
    const auto remake = [&](gl::Texture& atlas, gl::TexelFormat format, int firstMip = 0) {
        atlas = {};  // Frees the old storage first.
        atlas = gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(gpu::kAtlasTexels >> firstMip),
                             static_cast<int>(slots_.capacity()), gpu::kAtlasMips - firstMip,
                             GL_LINEAR_MIPMAP_NEAREST});
    };
    remake(coverages_, gl::kByte);
    remake(albedos_, gl::kFourBytes);
    remake(normals_, gl::kFourBytes);
    remake(opennesses_, gl::kFourBytes, /*firstMip=*/1);
    residents_ = std::vector<Resident>(slots_.capacity());
}

void ModelStorage::upload(uint32_t slot, const PlantBake& bake) {
    const auto layer = static_cast<int>(slot);
    coverages_.write(bake.coverage, layer);
    albedos_.write(bake.albedo, layer);
    normals_.write(bake.normal, layer);
    opennesses_.write(bake.openness, layer);
    residents_[slot].hasViews = true;
    settleProcessMemory();
}

gl::Bindings ModelStorage::storeRecords(const PreparedPicture& picture) {
    const ModelIndex& index = picture.models();
    std::vector<gpu::ModelRecord> records(index.size());
    std::vector<gpu::BakedView> views(index.size() * gpu::kViews);
    for (const auto& [model, summary] : picture.shapes()) {
        const size_t number = index.numberOf(model);
        records[number] = summary->shape.model;
        records[number].layer = static_cast<float>(slotOf_.at(model));
        records[number].filledCrownMetres =
            picture.shapes().at({model.variant, false})->shape.model.filledCrownMetres;
        std::ranges::copy(summary->shape.views, &views[number * gpu::kViews]);
    }
    records_.store(records);
    views_.store(views);
    return gl::records(gpu::kModelUnit, records_) + gl::records(gpu::kViewUnit, views_);
}

StoredMeshes ModelStorage::storeMeshes(const PreparedPicture& picture, const std::set<ModelId>& models,
                                       const Deadline& deadline) {
    const ModelIndex& index = picture.models();
    const auto storedMeshOf = [&](const ModelId& model) -> auto& {
        return residents_[slotOf_.at(model)].mesh;
    };
    std::vector<ModelId> missing;
    std::ranges::copy_if(models, std::back_inserter(missing),
                         [&](const ModelId& model) { return !storedMeshOf(model); });
    parallelInBatches(
        missing,
        [&](const ModelId& model) {
            deadline.check();
            return meshOf(index.sourceOf(model));
        },
        [&](const ModelId& model, const std::shared_ptr<const PackedMesh>& mesh) {
            storedMeshOf(model) = {
                gl::Buffer(mesh->vertices), gl::Buffer(mesh->indices),
                static_cast<GLenum>(mesh->hasWideIndices() ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT),
                mesh->parts};
            settleProcessMemory();
        });

    const auto sectionsOf = [&](const ModelId& model, const MeshPart& part) {
        std::vector<MaterialStorage::Key> keys(
            sectionCountOf(picture.closeLevelsOf({model.variant.species, part.material})));
        for (int section = 0; section < std::ssize(keys); ++section)
            keys[section] = {index.sourceOf(model).species.contentHash, part.material, section};
        return keys;
    };
    std::map<MaterialStorage::Key, const Species*> materials;
    for (const ModelId& model : models) {
        for (const MeshPart& part : storedMeshOf(model).value().parts) {
            for (const MaterialStorage::Key& key : sectionsOf(model, part))
                materials[key] = &index.sourceOf(model).species;
        }
    }
    const std::map<MaterialStorage::Key, uint32_t> layers = materials_.store(materials);
    StoredMeshes meshes{materials_.bindings()};
    for (const ModelId& model : models) {
        StoredMeshes::Mesh& mesh = meshes.byModel[model] = {&storedMeshOf(model).value()};
        for (const MeshPart& part : mesh.stored->parts) {
            std::vector<uint32_t>& ofPart = mesh.sectionLayers.emplace_back();
            for (const MaterialStorage::Key& key : sectionsOf(model, part)) ofPart.push_back(layers.at(key));
        }
    }
    return meshes;
}

}  // namespace verdure
