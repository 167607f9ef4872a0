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

/// Most scenes lack some of the images, so each array is made when it is first needed.
void write(const Paint& paint, const TerrainTile& tile, int layer, size_t layers, gl::Texture& array) {
    std::vector<u8vec4> texels = (tile.*paint.first).values();
    if (texels.empty()) return;
    if (paint.second != nullptr) {
        const auto count = std::ssize(texels);
        texels.resize(2 * texels.size(), u8vec4(0));  // An empty image stands for zeros.
        std::ranges::copy((tile.*paint.second).values(), texels.begin() + count);
    }
    if (array.name() == 0)
        array = tileArray(gl::kFourBytes, gpu::kTileCells, layers, paint.second != nullptr ? 2 : 1);
    array.write(texels, layer);
}

std::vector<vec2> heightsAndDepths(const TerrainTile& tile) {
    std::vector<vec2> pairs(tile.heights.values().size());
    const std::vector<float>& depths = tile.waterDepths.values();
    for (size_t index = 0; index < pairs.size(); ++index)
        pairs[index] = {tile.heights.values()[index], depths.empty() ? -kDryMetres : depths[index]};
    return pairs;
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

std::vector<uint32_t> TerrainStorage::storeTiles(const FramePlan& plan) {
    const auto assignment =
        tileSlots_.assign(keysOf(plan, [](const PlannedQuad& planned) { return planned.tile->key; }));
    if (assignment.grew) {
        heights_ = {};  // The old storage goes first.
        paints_ = {};
        heights_ = tileArray(gl::kTwoFloats, gpu::kTileCells, tileSlots_.capacity());
    }
    for (const size_t index : assignment.toFill) {
        const TerrainTile& tile = *plan.terrain[index].tile;
        const auto layer = static_cast<int>(assignment.slots[index]);
        heights_.write(heightsAndDepths(tile), layer);
        for (size_t paint = 0; paint < kPaints.size(); ++paint)
            write(kPaints.at(paint), tile, layer, tileSlots_.capacity(), paints_.at(paint));
    }
    return assignment.slots;
}

std::vector<uint32_t> TerrainStorage::storeSunTiles(const FramePlan& plan) {
    const auto assignment =
        sunSlots_.assign(keysOf(plan, [](const PlannedQuad& planned) { return planned.sunTile->key; }));
    if (assignment.grew) sunTiles_ = tileArray(gl::kTwoFloats, gpu::kSunTileCells, sunSlots_.capacity());
    for (const size_t index : assignment.toFill)
        sunTiles_.write(plan.terrain[index].sunTile->shadow.values(),
                        static_cast<int>(assignment.slots[index]));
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
