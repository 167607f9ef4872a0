#include "render/output/export/glb_ground.hpp"

#include "render/scene/land/region_map.hpp"
#include "render/terrain/ground_materials.hpp"
#include "render/terrain/land_field.hpp"
#include "render/terrain/present_stands.hpp"

namespace verdure {
namespace {

constexpr double kFinestCellMetres = 0.25;
constexpr vec3 kWater{0.015F, 0.04F, 0.045F};

vec3 materialOf(const Scene& scene, GroundKind kind) {
    const vec4 minerals = scene.regions->settingAt({}).minerals;
    const vec3 mean = groundMaterials().means.at(indexOf(kind));
    if (kind == GroundKind::Soil) return mean * gpu::mineralTint({minerals.x, minerals.y});
    const bool stone = kind == GroundKind::Rock || kind == GroundKind::Scree;
    return stone ? mean * gpu::mineralTint({minerals.z, minerals.w}) : mean;
}

/// Litter bleaches where it lies in the open, as it does in shaders/lib/ground_material.glsl.
vec3 litterOf(const Scene& scene, const Land& land, float floorShelter, float shelter) {
    const float share =
        std::max(litterLeftByFelling(floorShelter, shelter), land.ground.at(indexOf(GroundKind::Litter)));
    return glm::mix(materialOf(scene, GroundKind::Litter), groundMaterials().cutover,
                    saturate(share - 2 * shelter));
}

/// Where no class or map says what the ground is.
vec3 unstated(const Scene& scene, vec3 litter, float shelter, float slope, float heightMetres) {
    vec3 colour = glm::mix(meanTurfReflectance(scene), litter, glm::smoothstep(0.25F, 0.6F, shelter));
    colour = glm::mix(colour, materialOf(scene, GroundKind::Rock),
                      glm::smoothstep(0.55F, 0.85F, slope - 0.7F * shelter));
    const bool snowy = heightMetres > scene.file.ground.snowLineMetres.value_or(1e9) && slope < 1;
    return snowy ? materialOf(scene, GroundKind::Snow) : colour;
}

vec3 pavingOf(const Scene& scene, const Land& land) {
    const gpu::GroundBlock& materials = groundMaterials().block;
    const float looseness = land.rowRadians / kPiF;
    const vec3 sealed = glm::mix(materials.paving.reflectance, materials.paving.variant, land.tone);
    return glm::mix(glm::mix(sealed, materials.gravel.reflectance, saturate(2 * looseness)),
                    materialOf(scene, GroundKind::Soil), saturate(2 * looseness - 1));
}

vec3 withStated(const Scene& scene, vec3 usual, vec3 litter, const Land& land) {
    vec3 colour = usual;
    for (size_t kind = 0; kind < kGroundKinds; ++kind) {
        vec3 own = materialOf(scene, static_cast<GroundKind>(kind));
        if (kind == indexOf(GroundKind::Turf)) own = meanTurfReflectance(scene);
        if (kind == indexOf(GroundKind::Litter)) own = litter;
        colour += land.ground.at(kind) * (own - usual);
    }
    return glm::mix(glm::mix(colour, pavingOf(scene, land), land.paved), land.photo.reflectance,
                    land.photo.share);
}

/// A texel for each point, with the south in the first row.
Image albedoOf(const Scene& scene, const GroundLattice& ground, ivec2 points) {
    const StandLattice stands = samplePresentStands(scene, ground);
    const Grid<float> shelter = stands.floorShelter();
    const std::vector<Land> lands = landAt(scene, ground.points, ground.spacingMetres);
    const std::vector<float> depths = waterDepths(scene, ground.points, ground.spacingMetres);
    Image albedo(points);
    for (int y = 0; y < points.y; ++y) {
        for (int x = 0; x < points.x; ++x) {
            const size_t index = static_cast<size_t>(y) * ground.heights.width() + x;
            const vec3 litter = litterOf(scene, lands[index], shelter.at(x, y), stands.shelter.at(x, y));
            const vec3 usual = unstated(scene, litter, shelter.at(x, y),
                                        glm::length(ground.gradients.at(x, y)), ground.heights.at(x, y));
            albedo.at(x, y) = srgbFromLinear(glm::mix(withStated(scene, usual, litter, lands[index]), kWater,
                                                      saturate(2 * depths[index])));
        }
    }
    return albedo;
}

GlbSurface gridOf(const GroundLattice& ground, ivec2 points, const dvec3& origin) {
    GlbSurface grid;
    for (int y = 0; y < points.y; ++y) {
        for (int x = 0; x < points.x; ++x) {
            const dvec2 point = ground.points.front() + dvec2(x, y) * ground.spacingMetres;
            grid.positions.emplace_back(dvec3(point, ground.heights.at(x, y)) - origin);
            grid.normals.push_back(normalFromGradient(ground.gradients.at(x, y)));
            grid.uvs.push_back((vec2(x, y) + 0.5F) / vec2(points));
            if (x == 0 || y == 0) continue;
            const auto last = static_cast<uint32_t>(y * points.x + x);
            const uint32_t south = last - points.x;
            grid.indices.insert(grid.indices.end(), {south - 1, south, last, south - 1, last, last - 1});
        }
    }
    return grid;
}

}  // namespace

vec3 meanTurfReflectance(const Scene& scene) {
    return glm::mix(materialOf(scene, GroundKind::Turf), groundMaterials().block.turf.autumn,
                    glm::smoothstep(-0.05F, 1.0F, scene.regions->settingAt({}).climate.dryness));
}

int addGlbGround(const Scene& scene, const Box2& box, const dvec3& origin, GlbWriter& writer) {
    const double sideMetres = std::max({box.size().x, box.size().y, kFinestCellMetres});
    const int cells =
        static_cast<int>(std::min(std::ceil(sideMetres / kFinestCellMetres), double{kMaxGlbGroundCells}));
    const GroundLattice ground = sampleGround(scene, {box.min, box.min + sideMetres}, cells);
    const ivec2 points = glm::clamp(ivec2(glm::ceil(box.size() / ground.spacingMetres)), 1, cells) + 1;
    GlbSurface grid = gridOf(ground, points, origin);
    grid.material = writer.addMaterial({.name = "ground", .albedo = albedoOf(scene, ground, points)});
    return writer.addNode({.name = "ground", .mesh = writer.addMesh("ground", {grid})});
}

}  // namespace verdure
