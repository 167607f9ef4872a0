#include "render/storage/model_storage.hpp"

#include "render/bake/species_bake.hpp"
#include "render/core/parallel.hpp"

namespace verdure {
namespace {

constexpr size_t kTypicalMeshBytes = 2 << 20;
constexpr size_t kSlotBytes = 13 * square(size_t{gpu::kAtlasTexels}) * 4 / 3 + kTypicalMeshBytes;

/// Its views have no area, and so many texels that no card of it is large.
const BakedShape kStandIn{
    .model = {1, 1, 1, 1, 0.5F, 0.5F, 1000}, .sideSquareMetres = 1, .topSquareMetres = 1};

std::vector<ModelId> bakedModelsOf(const ModelRequest& request) {
    std::set<Variant> variants = request.index.canopyVariants();
    variants.insert(request.plan.variants.begin(), request.plan.variants.end());
    return request.index.modelsOf(variants);
}

}  // namespace

ModelStorage::ModelStorage(size_t budgetBytes, BakeCache bakes)
    : bakes_(std::move(bakes)), materials_(budgetBytes / 4), slots_(budgetBytes / 4 * 3 / kSlotBytes) {}

bool ModelStorage::bakeToDisk(const ModelRequest& request, const std::function<void()>& meanwhile) {
    const std::vector<Species>& species = request.index.scene().species;
    std::vector<ModelId> missing = bakedModelsOf(request);
    std::erase_if(missing, [&](const ModelId& model) {
        return !bakes_.awaits(bakeKey(species[model.variant.species], model.variant.index, model.leafless));
    });
    const auto bake = [&](size_t turn) {
        request.deadline.check();
        const auto& [variant, leafless] = missing[turn];
        bakeOf(species[variant.species], variant.index, leafless);
    };
    (void)meanwhile;
    parallelFor(missing.size(), bake);
    return !missing.empty();
}

BoundShapes ModelStorage::bindViews(const ModelRequest& request) {
    bound_ = storeBakes(request);
    bindRecords(request.index);
    coverages_.bind(gpu::kAtlasCoverageUnit);
    albedos_.bind(gpu::kAtlasAlbedoUnit);
    normals_.bind(gpu::kAtlasNormalUnit);
    opennesses_.bind(gpu::kAtlasOpennessUnit);

    BoundShapes shapes;
    for (const auto& [model, slot] : bound_) shapes[model] = &residents_[slot].shape;
    return shapes;
}

ModelStorage::Slots ModelStorage::storeBakes(const ModelRequest& request) {
    const Scene& scene = request.index.scene();
    // A scene may name one species twice.
    std::vector<Key> keys;
    std::vector<const Species*> species;
    Slots slots;
    for (const ModelId& model : bakedModelsOf(request)) {
        const Key key{scene.species[model.variant.species].contentHash, model.variant.index, model.leafless};
        slots[model] = static_cast<uint32_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
        if (slots[model] < keys.size()) continue;
        keys.push_back(key);
        species.push_back(&scene.species[model.variant.species]);
    }
    const auto assignment = slots_.assign(keys);
    if (assignment.grew) allocateAtlases();
    for (const size_t index : assignment.toFill)
        residents_[assignment.slots[index]] = {.shape = kStandIn, .standsIn = true};
    std::vector<size_t> toLoad;
    for (size_t index = 0; index < keys.size() && !request.takesStandIns; ++index) {
        if (residents_[assignment.slots[index]].standsIn) toLoad.push_back(index);
    }
    parallelInBatches(
        toLoad,
        [&](size_t index) {
            request.deadline.check();
            return bakeOf(*species[index], keys[index].variant, keys[index].leafless);
        },
        [&](size_t index, const PlantBake& bake) { upload(assignment.slots[index], bake); });
    for (auto& [model, slot] : slots) slot = assignment.slots[slot];
    return slots;
}

void ModelStorage::allocateAtlases() {
    const auto remake = [&](gl::Texture& atlas, gl::TexelFormat format) {
        atlas = {};  // Frees the old storage first.
        atlas = gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(gpu::kAtlasTexels),
                             static_cast<int>(slots_.capacity()), gpu::kAtlasMips, GL_LINEAR_MIPMAP_NEAREST});
    };
    remake(coverages_, gl::kByte);
    remake(albedos_, gl::kFourBytes);
    remake(normals_, gl::kFourBytes);
    remake(opennesses_, gl::kFourBytes);
    residents_ = std::vector<Resident>(slots_.capacity());
}

PlantBake ModelStorage::bakeOf(const Species& species, int variant, bool leafless) {
    return bakes_.get(bakeKey(species, variant, leafless), [&] {
        return bakePlant(buildModel(species, variant, leafless), materials_.materialsOf(species)->materials);
    });
}

void ModelStorage::upload(uint32_t slot, const PlantBake& bake) {
    const auto layer = static_cast<int>(slot);
    coverages_.write(bake.coverage, layer);
    albedos_.write(bake.albedo, layer);
    normals_.write(bake.normal, layer);
    opennesses_.write(bake.openness, layer);
    residents_[slot] = {bake.shape, bake.vertexOpenness};
}

void ModelStorage::bindRecords(const ModelIndex& index) {
    std::vector<gpu::ModelRecord> records(index.size());
    std::vector<gpu::BakedView> views(index.size() * gpu::kViews);
    for (const auto& [model, slot] : bound_) {
        const BakedShape& shape = residents_[slot].shape;
        const size_t number = index.numberOf(model);
        records[number] = shape.model;
        records[number].layer = static_cast<float>(slot);
        records[number].filledCrownMetres =
            residents_[bound_.at({model.variant, false})].shape.model.filledCrownMetres;
        std::copy(shape.views.begin(), shape.views.end(), &views[number * gpu::kViews]);
    }
    records_.store(records, gpu::kModelUnit);
    views_.store(views, gpu::kViewUnit);
}

void ModelStorage::storeMeshes(const Scene& scene, const std::set<ModelId>& models) {
    std::vector<ModelId> missing;
    std::copy_if(models.begin(), models.end(), std::back_inserter(missing),
                 [&](const ModelId& model) { return !residents_[bound_.at(model)].mesh; });
    parallelInBatches(
        missing,
        [&](const ModelId& model) {
            const Species& species = scene.species[model.variant.species];
            return bakes_.get(meshKey(species, model.variant.index, model.leafless), [&] {
                return packMesh(buildModel(species, model.variant.index, model.leafless),
                                residents_[bound_.at(model)].vertexOpenness);
            });
        },
        [&](const ModelId& model, const PackedMesh& mesh) {
            residents_[bound_.at(model)].mesh = {gl::Buffer(mesh.vertices), gl::Buffer(mesh.indices),
                                                 mesh.parts};
        });
}

BoundMeshes ModelStorage::bindMeshes(const Scene& scene, const std::set<ModelId>& models) {
    storeMeshes(scene, models);
    const auto speciesOf = [&](const ModelId& model) -> const Species& {
        return scene.species[model.variant.species];
    };
    BoundMeshes meshes;
    std::map<MaterialStorage::Key, const Species*> materials;
    for (const ModelId& model : models) {
        meshes[model].stored = &residents_[bound_.at(model)].mesh.value();
        for (const MeshPart& part : meshes[model].stored->parts)
            materials[{speciesOf(model).contentHash, part.material}] = &speciesOf(model);
    }
    const std::map<MaterialStorage::Key, uint32_t> layers = materials_.bind(materials, bakes_);
    for (auto& [model, mesh] : meshes) {
        for (const MeshPart& part : mesh.stored->parts)
            mesh.materialLayers.push_back(layers.at({speciesOf(model).contentHash, part.material}));
    }
    return meshes;
}

}  // namespace verdure
