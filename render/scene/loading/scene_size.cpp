#include "render/scene/loading/scene_size.hpp"

#include "render/grass/clump_list.hpp"
#include "render/scene/inventory.hpp"
#include "render/scene/land/grass_map.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/planet.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/surveys.hpp"
#include "render/species/recipe.hpp"

namespace verdure {
namespace {

/// These are allowances for what PROJ and GDAL hold, which they do not report.
constexpr size_t kSceneBytes = 200 << 10;
constexpr size_t kRasterBytes = 200 << 10;

size_t bytesOf(const Species& species) {
    const std::optional<ImportedPlant>& imported = species.recipe->imported;
    if (!imported) return 0;
    size_t bytes = 0;
    for (const PlantMaterial& material : imported->materials)
        bytes += material.albedo.bytes() + material.normal.bytes();
    for (const auto& [levels, source] : imported->closeSources) {
        for (const SourcePicture* picture : {&source.colour, &source.mask, &source.normals})
            bytes += picture->bytes ? picture->bytes->size() / picture->bytes.use_count() : 0;
    }
    for (const PlantPart& part : imported->model.parts) {
        bytes += part.vertices.size() * sizeof(PlantVertex);
        for (const PartLevel& level : part.levels) bytes += level.indices.size() * sizeof(uint32_t);
    }
    return bytes;
}

}  // namespace

size_t approximateBytesOf(const Scene& scene) {
    size_t bytes = kSceneBytes;
    for (const GroundRaster* raster : rastersOf(scene)) bytes += kRasterBytes + raster->summary().bytes();
    for (const Species& species : scene.species) bytes += bytesOf(species);
    // Looks that are in the cache are counted there.
    for (const auto& look : scene.grassLooks) bytes += look.use_count() == 1 ? look->bytes() : 0;
    if (scene.landCover) bytes += (2 * sizeof(float) + 2) * scene.landCover->census.wetness.values().size();
    if (scene.planet) bytes += scene.planet->bytes();
    if (scene.grassMap) bytes += size_t{3} * scene.grassMap->size().x * scene.grassMap->size().y;
    if (scene.inventory) bytes += approximateBytesOf(*scene.inventory);
    if (scene.surveys) bytes += scene.surveys->bytes;
    if (scene.clumps) bytes += scene.clumps->size() * sizeof(ListedClump);
    return bytes;
}

}  // namespace verdure
