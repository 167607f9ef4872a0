#include "render/plants/clump_producer.hpp"

#include "render/core/cache.hpp"
#include "render/grass/clump_list.hpp"
#include "render/plants/pattern.hpp"
#include "render/plants/placement.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/terrain/edited_grass.hpp"
#include "render/terrain/meadow_field.hpp"
#include "render/terrain/present_stands.hpp"

namespace verdure {
namespace {

constexpr int kShelterCells = 2;

ClumpTile generatedTile(const Scene& scene, uint32_t seed, size_t layer, const Quad& quad) {
    const uint32_t quadHash = hashOf(seed, 0x62a55, layer, quad.x, quad.y);
    const Pattern& pattern = patternFor(quadHash);
    const double full = std::min(squareMetresOf(scene, quad) / square(scene.file.grass[layer].spacingMetres),
                                 float{kPatternPoints});
    std::vector<dvec2> points(static_cast<size_t>(full + unitFloat(quadHash)));
    for (size_t rank = 0; rank < points.size(); ++rank)
        points[rank] = quad.origin() + quad.sizeMetres() * dvec2(pattern[rank] / kPlantQuadMetres);

    const Grid<float> coarse =
        samplePresentStands(scene, sampleGround(scene, quad.box(), kShelterCells)).floorShelter();
    std::vector<float> shelter(points.size());
    for (size_t rank = 0; rank < points.size(); ++rank)
        shelter[rank] = coarse.bilinear(pattern[rank] / kPlantQuadMetres * float{kShelterCells});
    const std::vector<float> depths = waterDepths(scene, points, 0);
    const std::vector<float> densities =
        clumpDensities(scene, layer, {points, landAt(scene, {points, 0, depths}), shelter, depths, 0});
    ClumpTile tile;
    for (size_t rank = 0; rank < points.size(); ++rank) {
        const vec2 inQuad = pattern[rank] / kPlantQuadMetres;
        const uint32_t traits = hashOf(quadHash, rank);
        if (unitFloat(mixBits(traits)) < densities[rank])
            tile.clumps.push_back(
                {inQuad, static_cast<float>((static_cast<double>(rank) + 0.5) / (full + 1)), traits});
    }
    return tile;
}

ClumpTile listedTile(const ClumpList& list, size_t layer, const Quad& quad) {
    ClumpTile tile;
    for (const ListedClump& clump : list.within(layer, quad.box()))
        tile.clumps.push_back({(clump.ground - quad.origin()) / quad.sizeMetres(), clump.rank, clump.traits});
    return tile;
}

/// What edits alone make of the land under each clump, from full and unmarked grass.
std::vector<Land> editedLandUnder(const Scene& scene, const Quad& quad, const ClumpTile& tile) {
    std::vector<dvec2> points(tile.clumps.size());
    std::ranges::transform(tile.clumps, points.begin(), [&](const Clump& clump) {
        return quad.origin() + quad.sizeMetres() * dvec2(clump.inQuad);
    });
    std::vector<Land> lands(points.size());
    editGrass(scene, points, lands);
    return lands;
}

/// Painted grass is generated, and replaces what was listed there.
ClumpTile editedTile(const Scene& scene, const Quad& quad, const ClumpTile& listed,
                     const ClumpTile& generated) {
    ClumpTile tile;
    const std::vector<Land> underListed = editedLandUnder(scene, quad, listed);
    for (size_t index = 0; index < underListed.size(); ++index) {
        const Land& land = underListed[index];
        if (land.marked == 0 && unitFloat(hashOf(listed.clumps[index].traits, 0xed17)) < land.grass)
            tile.clumps.push_back(listed.clumps[index]);
    }
    const std::vector<Land> underGenerated = editedLandUnder(scene, quad, generated);
    for (size_t index = 0; index < underGenerated.size(); ++index) {
        if (underGenerated[index].marked > 0) tile.clumps.push_back(generated.clumps[index]);
    }
    return tile;
}

}  // namespace

ClumpTile makeClumpTile(const Scene& scene, uint32_t seed, size_t layer, const Quad& quad) {
    if (!scene.clumps) return generatedTile(scene, seed, layer, quad);
    ClumpTile tile = listedTile(*scene.clumps, layer, quad);
    if (!editsTouching(scene, quad.box()).empty())
        tile = editedTile(scene, quad, tile, generatedTile(scene, seed, layer, quad));
    std::ranges::stable_sort(tile.clumps, {}, &Clump::rank);
    return tile;
}

int clumpLevelOf(const Scene& scene, size_t layer) {
    const double stretch = scene.ground->shape().mostSquareMetresPerUnit;
    int level = Quad::kFinestTerrainLevel;
    while (stretch * square(Quad::sizeMetres(level) / scene.file.grass[layer].spacingMetres) >
           1.1 * kPatternPoints)
        ++level;
    return level;
}

std::shared_ptr<const ClumpTile> clumpTileOf(const Scene& scene, uint32_t seed, size_t layer,
                                             const Quad& quad) {
    static Cache<TileKey, ClumpTile> cache("clump_tiles");
    return cache.get({hashValues(revisionWithin(scene, quad.box()), seed, layer), quad},
                     [&] { return makeClumpTile(scene, seed, layer, quad); });
}

}  // namespace verdure
