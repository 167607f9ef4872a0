#include "render/species/plant_model.hpp"

#include <algorithm>
#include <future>

#include "render/species/growth/growth.hpp"
#include "render/species/limits.hpp"
#include "render/species/paint/bough_texture.hpp"
#include "render/species/paint/needle_spray.hpp"
#include "render/species/paint/spray_texture.hpp"
#include "render/species/recipe.hpp"
#include "render/species/variant_choice.hpp"
#include "tests/render/species/measures.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

const PlantPart& partOf(const PlantModel& model, PartShape shape) {
    const auto part = std::ranges::find(model.parts, shape, &PlantPart::shape);
    REQUIRE(part != model.parts.end());
    return *part;
}

bool haveSameVertices(const PlantPart& a, const PlantPart& b) {
    return std::ranges::equal(a.vertices, b.vertices, [](const PlantVertex& p, const PlantVertex& q) {
        return p.anchor == q.anchor && p.offset == q.offset && p.uv == q.uv && p.colour == q.colour;
    });
}

/// The corners of the cards of leaves, without those that show sprigs.
std::vector<PlantVertex> sprayVerticesOf(const PlantModel& model) {
    const std::vector<PlantVertex>& all = partOf(model, PartShape::Cards).vertices;
    std::vector<PlantVertex> vertices;
    for (auto card = all.begin(); card != all.end(); card += 4) {
        if (sprayDesignAt(0.5F * (card[0].uv + card[2].uv)) != kSquareOfSprigs)
            vertices.insert(vertices.end(), card, card + 4);
    }
    return vertices;
}

/// The height below which a twentieth of the cards hang, as a share of the plant's.
float crownBaseOf(const PlantModel& model) {
    std::vector<float> heights;
    for (const PlantVertex& vertex : sprayVerticesOf(model)) heights.push_back(vertex.anchor.z);
    std::ranges::sort(heights);
    return heights[heights.size() / 20] / model.size.heightMetres;
}

/// The trunk's vertices come first, ring by ring.
float trunkRadiusNear(const PlantModel& model, float heightMetres) {
    const auto& vertices = partOf(model, PartShape::Stems).vertices;
    const auto isHighEnough = [&](const PlantVertex& vertex) {
        return vertex.anchor.z > heightMetres - 0.15F;
    };
    return glm::length(std::ranges::find_if(vertices, isHighEnough)->offset);
}

double fillOfSquare(const PlantMaterial& material, int design) {
    const ivec2 corner = cornerOfSpray(design);
    int covered = 0;
    for (int y = 0; y < kSprayTexels; ++y) {
        for (int x = 0; x < kSprayTexels; ++x)
            covered += material.albedo.at(corner.x + x, corner.y + y).a / 128;
    }
    return static_cast<double>(covered) / square(kSprayTexels);
}

/// Foliage fills its cards, and averages to the summer colour both inside and outside the mask.
void checkFoliage(const Species& species, const PlantMaterial& material) {
    std::array<dvec4, 2> sums{};
    for (const u8vec4 texel : material.albedo.values())
        sums[texel.a / 128] += dvec4(linearFromSrgb(texel), 1);
    const auto errorOf = [&](dvec4 sum) {
        return glm::length(vec3(sum / sum.a) / species.leafColours.summer - 1.0F);
    };
    // The last quarter of a tree's texture holds boughs, which are emptier on purpose.
    const Habit habit = species.recipe->habit;
    const bool hasBoughs = habit == Habit::Whorled || habit == Habit::Branching || habit == Habit::Bamboo;
    const int designs = leafyDesignsOf(*species.recipe);
    double ofDesigns = 0;
    for (int design = 0; design < designs; ++design) ofDesigns += fillOfSquare(material, design) / designs;
    CHECK(0.75 * ofDesigns + 0.25 * fillOfSquare(material, kMostSprayDesigns) >=
          0.4 * (hasBoughs ? 0.75 + 0.25 * kBoughFill : 1));
    CHECK(errorOf(sums[1]) < 0.02F);
    CHECK(errorOf(sums[0]) < 0.1F);
}

}  // namespace

TEST_CASE(
    "Every built-in plant has true foliage, and sound meshes of its height within each level's triangles") {
    const Species species = loadSpecies(GENERATE(from_range(builtInSpeciesNames())));
    CAPTURE(species.name);
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    for (const PlantMaterial& material : materials) {
        if (material.foliage) checkFoliage(species, material);
    }
    for (int variant = 0; variant < species.variants; ++variant) {
        CAPTURE(variant);
        const PlantModel model = buildModel(species, variant, /*leafless=*/variant == 1);
        CHECK(test::isWellFormed(model, materials.size()));
        CHECK(test::boundsOf(model).max.z == Approx(model.size.heightMetres).epsilon(0.03));
        for (int level = 0; level < kMeshLevels; ++level) {
            CHECK(test::triangleCount(model, level) <= kLevelTriangles[level]);
            CHECK(test::triangleCount(model, level) > 50);
        }
    }
}

TEST_CASE("Every level of a tree hides as much as the finest, from the side and from above") {
    const Species species = loadSpecies(GENERATE("spruce", "pine", "oak", "birch"));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const PlantModel model = buildModel(species, 0, false);
    for (const int axis : {0, 2}) {
        const double finest = test::silhouetteSquareMetres(model, materials, 0, axis);
        for (int level = 1; level < kMeshLevels; ++level) {
            CAPTURE(species.name, axis, level);
            CHECK(test::silhouetteSquareMetres(model, materials, level, axis) == Approx(finest).epsilon(0.1));
        }
    }
}

TEST_CASE("A sapling's finest level is made of sprigs, which hide about as much as its sprays") {
    const Species species = loadSpecies(GENERATE("spruce", "fir", "pine", "larch", "white-pine",
                                                 "douglas-fir", "oak", "beech", "birch", "maple", "ash"));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const PlantModel model = buildModel(species, variantFor(species, 1, false, 0), false);
    CAPTURE(species.name);
    CHECK(test::triangleCount(model, 0) > 2 * test::triangleCount(model, 3));
    const auto hidden = [&](int level) {
        return test::silhouetteSquareMetres(model, materials, level, 0) +
               test::silhouetteSquareMetres(model, materials, level, 1) +
               test::silhouetteSquareMetres(model, materials, level, 2);
    };
    CHECK(hidden(0) == Approx(hidden(3)).epsilon(0.1));
}

TEST_CASE("A young conifer's leader stands clear of its limbs") {
    const Species species = loadSpecies(GENERATE("fir", "spruce"));
    const PlantModel model = buildModel(species, variantFor(species, 2, true, 0), false);
    float reachMetres = 0;
    for (const PlantPart& part : model.parts) {
        for (const uint32_t index : part.levels[0].indices) {
            const vec3 point = part.vertices[index].anchor + part.vertices[index].offset;
            if (point.z > 0.94F * model.size.heightMetres)
                reachMetres = std::max(reachMetres, glm::length(vec2(point)));
        }
    }
    CHECK(reachMetres < 0.12F);
}

TEST_CASE("A short conifer with a high crown keeps its living limbs") {
    PlantRecipe recipe = *loadSpecies("spruce").recipe;
    recipe.forest.size = {3, 1.2F, 5};
    recipe.forest.crownBase = 0.8F;
    recipe.limbs.whorlSpacing = 0.15F;
    Random random(1);
    const Skeleton skeleton = growSkeleton(recipe, recipe.forest, random);
    CHECK(std::ranges::count_if(skeleton.sprays,
                                [](const Spray& spray) { return spray.carrier.reachMetres > 0; }) > 10);
}

TEST_CASE("The shoots of a spray of needles do not cross each other") {
    const LeafShape shape = GENERATE(LeafShape::Needle, LeafShape::FlatNeedle);
    Random random(GENERATE(1, 2, 3));
    const std::vector<Internode> twigs = ramify(ramificationOfNeedles(shape, 14, 0.8F), random);
    REQUIRE(wholeShootsOf(twigs).size() > 15);
    const auto straddles = [](const Internode& twig, const Internode& line) {
        const vec2 along = line.to - line.from;
        const vec2 across(-along.y, along.x);
        return glm::dot(twig.from - line.from, across) * glm::dot(twig.to - line.from, across) < -1;
    };
    for (const Internode& twig : twigs) {
        CHECK(std::ranges::none_of(
            twigs, [&](const Internode& other) { return straddles(twig, other) && straddles(other, twig); }));
    }
}

TEST_CASE("From above, forest crowns fill about three quarters of the circle of their diameter") {
    const Species species = loadSpecies(GENERATE("spruce", "fir", "pine", "oak", "beech"));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    double fill = 0;
    for (int variant = 0; variant < species.forestVariants; ++variant) {
        const PlantModel model = buildModel(species, variant, false);
        fill += test::silhouetteSquareMetres(model, materials, 0, 2) /
                (kPi / 4 * square(model.size.crownDiameterMetres));
    }
    CAPTURE(species.name);
    CHECK(fill / species.forestVariants == Approx(0.75).margin(0.1));
}

TEST_CASE("A tree in the open has a lower, wider crown and a thicker trunk than one in a stand") {
    const Species species = loadSpecies(GENERATE("spruce", "pine", "oak"));
    CHECK(crownBaseOf(buildModel(species, species.forestVariants, false)) <
          crownBaseOf(buildModel(species, 0, false)) - 0.15F);
    const PlantSize forest = typicalSize(species, 20, 0);
    const PlantSize open = typicalSize(species, 20, 1);
    CHECK(open.crownDiameterMetres > 1.5F * forest.crownDiameterMetres);
    CHECK(open.dbhCentimetres > forest.dbhCentimetres);
}

TEST_CASE("A young tree is branched to the ground, and its sprays are as large as an old one's") {
    const Species species = loadSpecies(GENERATE("beech", "pine"));
    const auto sprayMetres = [&](float heightMetres) {
        const PlantModel model = buildModel(species, variantFor(species, heightMetres, false, 0), false);
        const std::vector<PlantVertex> vertices = sprayVerticesOf(model);
        float sum = 0;
        for (const PlantVertex& vertex : vertices) sum += glm::length(vertex.offset);
        return sum / static_cast<float>(vertices.size()) * heightMetres / model.size.heightMetres;
    };
    for (const float height : {2.0F, 7.0F}) {
        CAPTURE(species.name, height);
        CHECK(crownBaseOf(buildModel(species, variantFor(species, height, false, 0), false)) < 0.33F);
        CHECK(sprayMetres(height) == Approx(sprayMetres(species.standHeightMetres)).epsilon(0.35));
    }
}

TEST_CASE("Mature variants keep their numbers, and trees fail only in the share that is asked for") {
    const Species oak = loadSpecies("oak");
    int failing = 0;
    for (uint32_t bits = 0; bits < 1000; ++bits) {
        REQUIRE(variantFor(oak, 25, false, bits) == bits % 3);
        REQUIRE(variantFor(oak, 25, true, bits, 1) == 3 + bits % 2);
        if (lifeStageOf(oak, variantFor(oak, 25, false, bits, 0.2F)) == LifeStage::Failing) ++failing;
    }
    CHECK(failing == Approx(200).margin(40));
    const Species hazel = loadSpecies("hazel");
    CHECK(matureVariants(hazel) == hazel.variants);
}

TEST_CASE("A failing tree has bare twigs above its highest leaves") {
    const Species species = loadSpecies(GENERATE("oak", "fir"));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const auto topOfLeaves = [&](float failingShare) {
        const PlantModel model = buildModel(species, variantFor(species, 25, false, 0, failingShare), false);
        CHECK_FALSE(materials[model.parts.back().material].foliage);
        float top = 0;
        for (const PlantVertex& vertex : partOf(model, PartShape::Cards).vertices)
            top = std::max(top, vertex.anchor.z / model.size.heightMetres);
        return top;
    };
    CHECK(topOfLeaves(0) > 0.97F);
    CHECK(topOfLeaves(1) < 0.95F);
}

TEST_CASE("A trunk starts below the ground, flares, and has its diameter at breast height") {
    const PlantModel model = buildModel(loadSpecies(GENERATE("spruce", "oak", "palm")), 0, false);
    CHECK(partOf(model, PartShape::Stems).vertices.front().anchor.z == Approx(-1));
    CHECK(200 * trunkRadiusNear(model, 1.3F) == Approx(model.size.dbhCentimetres).epsilon(0.02));
    CHECK(trunkRadiusNear(model, 0) > 1.2F * trunkRadiusNear(model, 1.3F));
}

TEST_CASE("Each face of a stem joins two rings and looks outwards, at every level") {
    const PlantModel model = buildModel(loadSpecies("spruce"), 0, false);
    const PlantPart& stems = partOf(model, PartShape::Stems);
    size_t faults = 0;
    for (const PartLevel& level : stems.levels) {
        REQUIRE(level.indices.size() % 6 == 0);
        for (size_t face = 0; face < level.indices.size(); face += 6) {
            const auto at = [&](size_t corner) { return stems.vertices[level.indices[face + corner]]; };
            const bool joinsRings = at(0).anchor == at(1).anchor && at(2).anchor == at(5).anchor &&
                                    at(0).uv == at(3).uv && at(2).uv == at(4).uv;
            const vec3 facing = glm::cross(at(1).offset - at(0).offset, at(5).anchor - at(0).anchor);
            if (!joinsRings || glm::dot(facing, at(0).offset + at(1).offset) <= 0) ++faults;
        }
    }
    CHECK(faults == 0);
}

TEST_CASE("In winter a deciduous tree keeps its wood and bears twigs; an evergreen does not change") {
    const Species oak = loadSpecies("oak");
    const std::vector<PlantMaterial> materials = buildMaterials(oak);
    const PlantModel summer = buildModel(oak, 0, false);
    const PlantModel winter = buildModel(oak, 0, true);
    CHECK(materials[partOf(summer, PartShape::Cards).material].foliage);
    CHECK_FALSE(materials[partOf(winter, PartShape::Cards).material].foliage);
    CHECK(trunkRadiusNear(winter, 10) == trunkRadiusNear(summer, 10));
    CHECK(test::silhouetteSquareMetres(winter, materials, 0, 2) <
          0.6 * test::silhouetteSquareMetres(summer, materials, 0, 2));

    const Species fir = loadSpecies("fir");
    CHECK(std::ranges::equal(buildModel(fir, 0, true).parts, buildModel(fir, 0, false).parts,
                             haveSameVertices));
}

TEST_CASE("A variant is the same on every thread, and unlike the next") {
    const Species species = loadSpecies("maple");
    auto other = std::async(std::launch::async, [&] {
        return std::pair(buildModel(species, 0, false), buildMaterials(species));
    });
    const PlantModel model = buildModel(species, 0, false);
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const auto [otherModel, otherMaterials] = other.get();
    CHECK(std::ranges::equal(model.parts, otherModel.parts, haveSameVertices));
    CHECK(std::ranges::equal(materials, otherMaterials, {}, &PlantMaterial::albedo, &PlantMaterial::albedo));
    CHECK_FALSE(haveSameVertices(model.parts.back(), buildModel(species, 1, false).parts.back()));
}

TEST_CASE("Bark is opaque and repeats without a seam") {
    const Image bark = buildMaterials(loadSpecies("oak")).front().albedo;
    CHECK(std::ranges::all_of(bark.values(), [](u8vec4 texel) { return texel.a == 255; }));
    const auto stepBetween = [&](int first, int second) {
        int sum = 0;
        for (int index = 0; index < kMaterialTexels; ++index) {
            sum += std::abs(bark.at(first, index).g - bark.at(second, index).g);
            sum += std::abs(bark.at(index, first).g - bark.at(index, second).g);
        }
        return sum;
    };
    CHECK(stepBetween(0, kMaterialTexels - 1) < 1.4 * stepBetween(100, 101));
    CHECK(stepBetween(0, 200) > 2 * stepBetween(100, 101));
}

}  // namespace verdure
