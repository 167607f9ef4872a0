#include "render/storage/terrain_storage.hpp"

#include "render/terrain/land_field.hpp"

namespace verdure {
namespace {

gl::Texture tileArray(gl::TexelFormat format, int cells, size_t layers, int tilesInLayer = 1) {
    return gl::Texture({.target = GL_TEXTURE_2D_ARRAY,
                        .format = format,
                        .size = (cells + 1) * ivec2(1, tilesInLayer),
                        .depth = static_cast<int>(layers)});
}

/// The image of a tile that a texture holds. A second lies above it: see sampleOfPair.
struct Paint {
    int unit;
    Image TerrainTile::*first;
    Image TerrainTile::*second = nullptr;
};
constexpr std::array<Paint, 6> kPaints{{{gpu::kSurfaceUnit, &TerrainTile::surface},
                                        {gpu::kStandUnit, &TerrainTile::stand},
                                        {gpu::kSharesUnit, &TerrainTile::soft, &TerrainTile::hard},
                                        {gpu::kMeadowUnit, &TerrainTile::meadow},
                                        {gpu::kLandUseUnit, &TerrainTile::landUse},
                                        {gpu::kClimateUnit, &TerrainTile::climate, &TerrainTile::minerals}}};

/// Few uploads cost a driver less than many, and these still fit the processor's cache.
constexpr size_t kMostTilesInUpload = 32;

/// Fills the layers of a run. `fill` is given each tile's place in the plan, and its layer's texels, all
/// zero.
template <typename Texel, typename Fill>
void write(const SlotAssignment::Run& run, gl::Texture& array, Fill fill) {
    const size_t inLayer = static_cast<size_t>(array.shape().size.x) * array.shape().size.y;
    std::vector<Texel> texels(run.keys.size() * inLayer, Texel(0));
    for (size_t index = 0; index < run.keys.size(); ++index)
        fill(run.keys[index], std::span(texels).subspan(index * inLayer, inLayer));
    array.write(texels, static_cast<int>(run.firstSlot), static_cast<int>(run.keys.size()));
}

/// An empty image stands for zeros.
void copyPaint(const Paint& paint, const TerrainTile& tile, std::span<u8vec4> texels) {
    std::ranges::copy((tile.*paint.first).values(), texels.begin());
    if (paint.second != nullptr)
        std::ranges::copy((tile.*paint.second).values(), texels.last(texels.size() / 2).begin());
}

void copyHeightsAndDepths(const TerrainTile& tile, std::span<vec2> pairs) {
    const std::vector<float>& depths = tile.waterDepths.values();
    for (size_t index = 0; index < pairs.size(); ++index)
        pairs[index] = {tile.heights.values()[index], depths.empty() ? -kDryMetres : depths[index]};
}

template <typename KeyOf>
std::vector<TileKey> keysOf(const FramePlan& plan, KeyOf keyOf) {
    std::vector<TileKey> keys(plan.terrain.size());
    std::transform(plan.terrain.begin(), plan.terrain.end(), keys.begin(), keyOf);
    return keys;
}

uint32_t placeInSkyTile(const Quad& quad) {
    const int levels = std::max(quad.level - kPlantLevel, 0);
    const int cells = gpu::kSkyCells >> levels;
    const ivec2 corner = ivec2(quad.x, quad.y) % (1 << levels) * cells;
    return corner.x | corner.y << 8 | cells << 16;
}

gpu::TerrainQuad describe(const PlannedQuad& planned, const dvec3& eye, uint32_t tileLayer, uint32_t sunLayer,
                          float skyLayer) {
    const Quad& quad = planned.tile->key.quad;
    const GrainFolding& grain = planned.tile->grain;
    return {.origin = planned.patch.origin - eye,
            .sizeMetres = static_cast<float>(quad.sizeMetres()),
            .du = planned.patch.du,
            .tileLayer = static_cast<float>(tileLayer),
            .dv = planned.patch.dv,
            .sunLayer = static_cast<float>(sunLayer),
            .duu = planned.patch.duu,
            .skyLayer = skyLayer,
            .duv = planned.patch.duv,
            .inSkyTile = placeInSkyTile(quad),
            .dvv = planned.patch.dvv,
            .pastDiagonal = grain.pastDiagonal,
            .grainOrigin = grain.originMetres,
            .grainSigns = grain.signs};
}

}  // namespace

void TerrainStorage::fill(const SlotAssignment::Run& run, std::span<const PlannedQuad> quads) {
    write<vec2>(run, heights_,
                [&](size_t quad, std::span<vec2> pairs) { copyHeightsAndDepths(*quads[quad].tile, pairs); });
    for (size_t index = 0; index < kPaints.size(); ++index) {
        const Paint& paint = kPaints.at(index);
        const auto lacksIt = [&](size_t quad) { return ((*quads[quad].tile).*paint.first).values().empty(); };
        if (std::ranges::all_of(run.keys, lacksIt)) continue;
        // Most scenes lack some of the images, so each array is made when it is first needed.
        gl::Texture& array = paints_.at(index);
        if (array.name() == 0)
            array = tileArray(gl::kFourBytes, gpu::kTileCells, tileSlots_.capacity(),
                              paint.second != nullptr ? 2 : 1);
        write<u8vec4>(run, array, [&](size_t quad, std::span<u8vec4> texels) {
            copyPaint(paint, *quads[quad].tile, texels);
        });
    }
}

std::vector<uint32_t> TerrainStorage::storeTiles(const FramePlan& plan) {
    const auto assignment =
        tileSlots_.assign(keysOf(plan, [](const PlannedQuad& planned) { return planned.tile->key; }));
    if (assignment.grew) {
        heights_ = {};  // The old storage goes first.
        paints_ = {};
        heights_ = tileArray(gl::kTwoFloats, gpu::kTileCells, tileSlots_.capacity());
    }
    for (const SlotAssignment::Run& run : assignment.runsToFill(kMostTilesInUpload)) fill(run, plan.terrain);
    return assignment.slots;
}

std::vector<uint32_t> TerrainStorage::storeSunTiles(const FramePlan& plan) {
    const auto assignment =
        sunSlots_.assign(keysOf(plan, [](const PlannedQuad& planned) { return planned.sunTile->key; }));
    if (assignment.grew) sunTiles_ = tileArray(gl::kTwoFloats, gpu::kSunTileCells, sunSlots_.capacity());
    for (const SlotAssignment::Run& run : assignment.runsToFill(kMostTilesInUpload)) {
        write<vec2>(run, sunTiles_, [&](size_t quad, std::span<vec2> texels) {
            std::ranges::copy(plan.terrain[quad].sunTile->shadow.values(), texels.begin());
        });
    }
    return assignment.slots;
}

gl::Bindings TerrainStorage::store(const FramePlan& plan, std::span<const float> skyLayers) {
    const std::vector<uint32_t> tileLayers = storeTiles(plan);
    const std::vector<uint32_t> sunLayers = storeSunTiles(plan);
    std::vector<gpu::TerrainQuad> quads(plan.terrain.size());
    for (size_t index = 0; index < quads.size(); ++index)
        quads[index] = describe(plan.terrain[index], plan.camera.eye, tileLayers[index], sunLayers[index],
                                skyLayers[index]);

    quads_.store(quads);
    gl::Bindings bindings = gl::records(gpu::kQuadUnit, quads_) + gl::texture(gpu::kHeightUnit, heights_) +
                            gl::texture(gpu::kSunTileUnit, sunTiles_);
    for (size_t paint = 0; paint < kPaints.size(); ++paint)
        bindings = bindings + gl::texture(kPaints.at(paint).unit, paints_.at(paint));
    return bindings;
}

}  // namespace verdure
