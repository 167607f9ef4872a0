#include <fstream>

#include "render/bake/material_mips.hpp"
#include "render/bake/mesh_packing.hpp"
#include "render/bake/mip_chain.hpp"
#include "render/bake/silhouette.hpp"
#include "render/bake/species_bake.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

const PlantBake& snagBake() {
    static const Species kSnag = loadSpecies("snag");
    static const PlantBake kBake = bakePlant(buildModel(kSnag, 0, false), buildMaterials(kSnag));
    return kBake;
}

/// Returns whether the cache had to bake.
bool bakesFor(const BakeCache& cache, uint64_t key) {
    bool baked = false;
    const PlantBake bake = cache.get(key, [&] {
        baked = true;
        return snagBake();
    });
    const PlantBake& fresh = snagBake();
    CHECK((bake.coverage == fresh.coverage && bake.albedo == fresh.albedo && bake.normal == fresh.normal &&
           bake.openness == fresh.openness && bake.vertexOpenness == fresh.vertexOpenness &&
           bake.shape.topSquareMetres == fresh.shape.topSquareMetres));
    return baked;
}

}  // namespace

TEST_CASE("A packed mesh has indices of 16 bits for as long as they can reach all its vertices") {
    const auto packedIndices = [](uint32_t vertices) {
        PlantModel model{.size = {1, 1, 1}, .parts = {{.vertices = std::vector<PlantVertex>(vertices)}}};
        model.parts[0].levels[0].indices = {0, 1, vertices - 1};
        return packMesh(model, std::vector<u8vec4>(vertices)).indices;
    };
    CHECK(packedIndices(65'536) == std::vector<uint16_t>{0, 1, 65'535});
    CHECK(packedIndices(65'539) == std::vector<uint16_t>{0, 0, 1, 0, 2, 1});
}

TEST_CASE("A bake is kept on disk under its key") {
    const TemporaryFolder folder;
    CHECK(bakesFor(BakeCache(folder.path()), 1));
    CHECK_FALSE(bakesFor(BakeCache(folder.path()), 1));
    CHECK(bakesFor(BakeCache(folder.path()), 2));
}

TEST_CASE("The splat of a spire points up, and that of a dome points down") {
    const auto splatOf = [](float (*widthAt)(float rise)) {
        Hits hits({64, 64});
        for (int y = 0; y < 64; ++y) {
            const float width = y < 32 ? 0.05F : widthAt(static_cast<float>(y - 32) / 32);  // Over a trunk.
            for (int x = 0; x < 64; ++x) hits.triangle.at(x, y) = static_cast<float>(x) < 64 * width ? 0 : -1;
        }
        const Silhouette silhouette = silhouetteOf(hits);
        CHECK(silhouette.splat.z * silhouette.splat.w == Approx(silhouette.area));
        return silhouette.splat;
    };
    CHECK(splatOf([](float rise) { return 1 - rise; }).w > 0);
    CHECK(splatOf([](float rise) { return std::sqrt(1 - rise * rise); }).w < 0);
}

TEST_CASE("A damaged bake is made again, and mended") {
    const TemporaryFolder folder;
    const BakeCache cache(folder.path());
    bakesFor(cache, 1);
    const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());
    SECTION("cut short") {
        std::filesystem::resize_file(file, GENERATE(0, 5, 1000));
    }
    SECTION("overwritten in the middle") {
        const auto middle = static_cast<std::streamoff>(std::filesystem::file_size(file) / 2);
        std::fstream(file, std::ios::in | std::ios::out).seekp(middle) << "damage";
    }
    CHECK(bakesFor(cache, 1));
    CHECK_FALSE(bakesFor(cache, 1));
}

TEST_CASE("Materials and meshes come back from the cache as they were made") {
    const TemporaryFolder folder;
    const BakeCache cache(folder.path());
    const Species snag = loadSpecies("snag");
    bakeSpecies(snag, cache);
    const MaterialMips fresh = mipsOf(buildMaterials(snag).front());
    const MaterialMips kept = cache.get(materialKey(snag, 0), [] { return MaterialMips{}; });
    CHECK((kept.mask == fresh.mask && kept.albedo == fresh.albedo && kept.normal == fresh.normal));

    const PlantBake bake = cache.get(bakeKey(snag, 0, false), [] { return PlantBake{}; });
    const PackedMesh built = packMesh(buildModel(snag, 0, false), bake.vertexOpenness);
    const PackedMesh read = cache.get(meshKey(snag, 0, false), [] { return PackedMesh{}; });
    CHECK(std::ranges::equal(std::as_bytes(std::span(read.vertices)),
                             std::as_bytes(std::span(built.vertices))));
    CHECK(read.indices == built.indices);
    CHECK(read.parts.at(0).levels.back().firstIndex == built.parts.at(0).levels.back().firstIndex);
}

TEST_CASE("A cache that cannot be written costs only time") {
    const TemporaryFolder folder;
    std::ofstream(folder.path() / "file") << "not a folder, even to root";
    const BakeCache cache(folder.path() / "file" / "bakes");
    CHECK(bakesFor(cache, 1));
    CHECK(bakesFor(cache, 1));
}

TEST_CASE("The cache on disk stays within its budget") {
    const TemporaryFolder folder;
    bakesFor(BakeCache(folder.path()), 0);
    const uintmax_t budgetBytes = 3 * std::filesystem::directory_iterator(folder.path())->file_size();
    for (uint64_t key = 1; key < 5; ++key) bakesFor(BakeCache(folder.path(), budgetBytes), key);
    uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) bytes += entry.file_size();
    CHECK(bytes == budgetBytes);
}

TEST_CASE("Mip levels keep a mask's coverage, and leave no dark fringe") {
    Grid<float> mask({4, 4}, 0);
    Grid<vec4> colour({4, 4}, vec4(0));
    for (int x = 0; x < 4; ++x) {
        mask.at(x, 1) = 1;
        colour.at(x, 1) = vec4(0.8F);
    }
    CHECK(coverageMips(mask, 3).back() == 64);
    const std::vector<u8vec4> means = meanMips({colour, mask}, 3, [](vec4 value) { return value; });
    CHECK(std::count(means.begin(), means.end(), u8vec4(204)) == 16 + 4 + 1);
}

}  // namespace verdure::test
