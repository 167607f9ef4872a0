#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "render/species/growth/growth.hpp"
#include "render/species/growth/specimen.hpp"
#include "render/species/growth/trunk.hpp"
#include "render/species/species_file.hpp"
#include "render/species/variant_choice.hpp"
#include "tests/render/species/measures.hpp"
#include "tests/support/catch.hpp"

namespace verdure {
namespace {

/// A built-in species with some keys changed.
Species changed(const std::string& name, const std::string& keys) {
    return readSpeciesFile(fmt::format(R"({{"version": 1, "extends": "{}", {}}})", name, keys),
                           name + ".json");
}

Skeleton skeletonOf(const Species& species, int variant) {
    Random random(1);
    const Specimen specimen = specimenOf(species, variant, random);
    return growSkeleton(specimen.recipe, specimen.form, random);
}

Skeleton openGrown(const Species& species) {
    return skeletonOf(species, matureVariantFor(species, /*grewInTheOpen=*/true, 0));
}

Skeleton saplingOf(const Species& species) {
    return skeletonOf(species, variantFor(species, 0.5F, /*grewInTheOpen=*/true, 0));
}

float reachOf(vec3 point) {
    return glm::length(vec2(point));
}

vec3 headingOf(const Spray& spray) {
    return glm::normalize(spray.corners[2] - spray.corners[0]);
}

bool isDead(const Spray& spray) {
    return spray.tint.r > 1.25F * spray.tint.g;
}

float shareOf(const std::vector<Spray>& sprays, const auto& holds) {
    return static_cast<float>(std::ranges::count_if(sprays, holds)) / static_cast<float>(sprays.size());
}

/// The stems that start above the ground and end below it.
std::vector<Stem> rootsOf(Skeleton skeleton) {
    std::erase_if(skeleton.stems, [](const Stem& stem) {
        return stem.front().position.z <= 0 || stem.back().position.z > -0.5F;
    });
    return skeleton.stems;
}

auto stemsFromTheGround(const Skeleton& skeleton) {
    return std::ranges::count_if(skeleton.stems,
                                 [](const Stem& stem) { return stem.front().position.z <= 0; });
}

}  // namespace

TEST_CASE("A saguaro is a column with stout arms that turn upwards, and has none while it is young") {
    const Species saguaro = loadSpecies("saguaro");
    const Skeleton adult = openGrown(saguaro);
    REQUIRE(adult.stems.size() >= 3);
    const float radius = pointAtHeight(adult.stems.front(), kBreastHeightMetres).radius;
    CHECK(pointAtHeight(adult.stems.front(), 8).radius > 0.8F * radius);
    for (const Stem& arm : std::span(adult.stems).subspan(1)) {
        CHECK(std::abs(glm::normalize(arm[1].position - arm[0].position).z) < 0.5F);
        CHECK(glm::normalize(arm.back().position - pointAlong(arm, 0.5F).position).z > 0.95F);
        CHECK(pointAlong(arm, 0.5F).radius > 0.6F * radius);
    }
    CHECK(saplingOf(saguaro).stems.size() == 1);
    CHECK(typicalSize(saguaro, 1, 1).dbhCentimetres > 15);
    for (int variant = 0; variant < saguaro.variants; ++variant)
        CHECK(std::ranges::count(buildModel(saguaro, variant, false).parts, PartShape::Cards,
                                 &PlantPart::shape) == 0);
}

TEST_CASE("A cactus's skin is green, with ribs at their stated spacing") {
    using glm::ivec3;
    const Image skin =
        buildMaterials(changed("saguaro", R"("bark": {"plate_size_m": [0.1, 0.03]})")).front().albedo;
    std::vector<ivec3> columns(kMaterialTexels, ivec3(0));
    for (int y = 0; y < kMaterialTexels; ++y) {
        for (int x = 0; x < kMaterialTexels; ++x) columns[x] += ivec3(skin.at(x, y));
    }
    const int groove = std::ranges::max(columns, {}, &ivec3::y).g * 2 / 3;
    int ribs = 0;
    for (int x = 1; x < kMaterialTexels; ++x)
        ribs += columns[x - 1].g < groove && columns[x].g >= groove ? 1 : 0;
    CHECK(ribs == 8);
    CHECK(std::ranges::all_of(columns, [](ivec3 sum) { return sum.g > sum.r && sum.g > sum.b; }));
}

TEST_CASE("A Joshua tree has thick branches, and leaves only at their ends") {
    const Species species = loadSpecies("joshua-tree");
    const Skeleton adult = openGrown(species);
    CHECK(adult.stems.size() > 15);
    CHECK(std::ranges::all_of(adult.stems, [](const Stem& stem) { return stem.front().radius > 0.07F; }));
    const auto isAtATip = [&](const Spray& spray) {
        return std::ranges::any_of(adult.stems, [&](const Stem& stem) {
            return glm::distance(stem.back().position, spray.corners[0]) < 1;
        });
    };
    CHECK(shareOf(adult.sprays, [&](const Spray& spray) { return isDead(spray) || isAtATip(spray); }) == 1);
    CHECK(shareOf(adult.sprays, isDead) == Approx(0.4).margin(0.1));
    CHECK(saplingOf(species).stems.size() == 1);
}

TEST_CASE("A fan's cards meet at the end of its stalk, and dead fans hang below the living ones") {
    const Skeleton palm = openGrown(loadSpecies("fan-palm"));
    std::set<std::array<float, 3>> hubs;
    for (const Spray& spray : palm.sprays)
        hubs.insert({spray.corners[0].x, spray.corners[0].y, spray.corners[0].z});
    CHECK(3 * hubs.size() == palm.sprays.size());
    const float bud = palm.stems.front().back().position.z;
    const auto hangs = [&](const Spray& spray) {
        return spray.corners[0].z < bud && headingOf(spray).z < -0.4F;
    };
    CHECK(shareOf(palm.sprays, isDead) > 0.3F);
    CHECK(shareOf(palm.sprays, [&](const Spray& spray) { return isDead(spray) && !hangs(spray); }) == 0);
}

TEST_CASE("A palm of several stems has a crown on each") {
    const Skeleton palm = openGrown(changed("acai-palm", R"("trunk": {"stems": 4})"));
    CHECK(stemsFromTheGround(palm) == 4);
    CHECK(palm.sprays.size() ==
          4 * openGrown(changed("acai-palm", R"("trunk": {"stems": 1})")).sprays.size());
}

TEST_CASE("Bamboo is many thin culms, which spread from a narrow foot") {
    const Skeleton bamboo = openGrown(changed("bamboo", R"("trunk": {"stems": 20})"));
    CHECK(stemsFromTheGround(bamboo) == 20);
    vec2 footAndTip(0);
    for (const Stem& culm : bamboo.stems) {
        CHECK(culm.front().radius < 0.05F);
        footAndTip += vec2(reachOf(culm.front().position), reachOf(culm.back().position));
    }
    CHECK(footAndTip.y > 2.5F * footAndTip.x);
    CHECK(shareOf(bamboo.sprays, [](const Spray& spray) { return spray.corners[0].z > 1; }) > 0.95F);
}

TEST_CASE("A mangrove stands on prop roots, and a fig drops roots straight from its limbs") {
    const std::vector<Stem> stilts =
        rootsOf(openGrown(changed("mangrove", R"("trunk": {"aerial_roots": 0})")));
    CHECK(stilts.size() > 30);
    for (const Stem& stilt : stilts) {
        CHECK(stilt.front().position.z < 3);
        CHECK(reachOf(stilt.back().position - stilt.front().position) > 0.2F);
    }
    const std::vector<Stem> pillars = rootsOf(openGrown(changed("fig", R"("trunk": {"aerial_roots": 12})")));
    CHECK(pillars.size() == 12);
    for (const Stem& pillar : pillars)
        CHECK(glm::normalize(pillar.back().position - pillar.front().position).z < -0.98F);
    CHECK(rootsOf(openGrown(loadSpecies("tropical"))).empty());
}

TEST_CASE("Curtains hang nearly to the ground, and take no more cards") {
    const Skeleton weeping = openGrown(loadSpecies("weeping-willow"));
    const Skeleton plain = openGrown(changed("weeping-willow", R"("sprays": {"curtains": 0})"));
    const auto isLow = [](const Spray& spray) { return spray.corners[2].z < 2; };
    CHECK(shareOf(weeping.sprays, isLow) > 0.03F);
    CHECK(shareOf(plain.sprays, isLow) == 0);
    CHECK(shareOf(weeping.sprays, [](const Spray& spray) { return headingOf(spray).z < -0.95F; }) > 0.6F);
    CHECK(weeping.sprays.size() < plain.sprays.size() + 50);
}

TEST_CASE("A columnar trunk is still stout where its limbs leave it") {
    const auto taperOf = [](const Species& species) {
        const Stem trunk = openGrown(species).stems.front();
        return pointAtHeight(trunk, 8).radius / pointAtHeight(trunk, kBreastHeightMetres).radius;
    };
    const float bottle = taperOf(loadSpecies("baobab"));
    CHECK(bottle > 0.88F);
    CHECK(bottle > taperOf(changed("baobab", R"("trunk": {"columnar": 0})")) + 0.05F);
}

TEST_CASE("An umbrella thorn forks far below its flat crown, and is the same shape when young") {
    const Species species = loadSpecies("umbrella-thorn");
    const Skeleton adult = openGrown(species);
    CHECK(std::ranges::count_if(adult.stems, [](const Stem& stem) {
              return stem.front().position.z < 3.2F && stem.back().position.z > 5;
          }) >= 5);
    CHECK(shareOf(adult.sprays, [](const Spray& spray) { return spray.corners[0].z > 5.5F; }) > 0.98F);
    const auto leaderOf = [](const Species& young) {
        return saplingOf(young).stems.front().back().position.z;
    };
    CHECK(leaderOf(species) < 0.5F * leaderOf(changed("umbrella-thorn", R"("young": "leader")")));
}

TEST_CASE("Clusters that are spaced apart let more light through a crown") {
    const auto shadeOf = [](const std::string& keys) {
        const Species species = changed("eucalyptus", keys);
        return test::silhouetteSquareMetres(buildModel(species, 0, false), buildMaterials(species), 0, 0);
    };
    CHECK(shadeOf(R"("limbs": {"clump_spacing": 2})") < 0.8 * shadeOf(R"("limbs": {"clump_spacing": 1})"));
}

TEST_CASE("A prickly pear is a low heap of solid pads, at every level") {
    const Species species = loadSpecies("prickly-pear");
    const PlantModel model = buildModel(species, 0, false);
    REQUIRE(model.parts.size() == 1);
    CHECK(model.parts.front().shape == PartShape::Solid);
    CHECK(test::boundsOf(model).size().x == Approx(model.size.crownDiameterMetres).epsilon(0.3));
    const std::vector<PlantMaterial> materials = buildMaterials(species);
    const double finest = test::silhouetteSquareMetres(model, materials, 0, 0);
    CHECK(test::silhouetteSquareMetres(model, materials, kMeshLevels - 1, 0) == Approx(finest).epsilon(0.25));
}

}  // namespace verdure
