#version 450
#extension GL_GOOGLE_include_directive : require
// variants: FOG ALOFT

#include "shaders/lib/mesh_point.glsl"
#include "shaders/lib/noise.glsl"
#include "shaders/lib/plant_light.glsl"

const uint kMaterial = kMesh;
#include "shaders/lib/shade_pixel.glsl"

bool isSmooth(float firstMetres, float lastMetres) {
    return false;
}

/// Stains and algae, which hide the repeats of bark. They go by height and facing, which wind leaves alone.
vec3 weathering(PlantInstance plant, Sight sight, vec3 normal) {
    vec2 at = vec2(0.25 * normal.x + 64.0 * chanceOf(plant.modelAndFlags),
                   0.25 * normal.y + 0.4 * (sight.position.z - plant.foot.z));
    vec4 noise = noiseAt(at, vec2(1.0, 0.0), 8.0, 1.0 / sight.pixelsPerMetre);
    return max(1.0 + 0.17 * noise.x + noise.w * vec3(0.09, 0.0, 0.04), 0.3);
}

Shading shade(Sample point) {
    MeshPoint mesh = meshPointAt(point.at, point.identity, point.sight.toViewer);
    PlantInstance plant = instanceAt(ownerOf(point.identity));
    vec3 stains = mix(vec3(1.0), weathering(plant, point.sight, mesh.facing.xyz), mesh.solid);
    vec3 normal = mix(mesh.normal, mesh.crown.xyz, kCrownNormalShare * mesh.leaf);
    float sunOpenness = mesh.facing.w + kMeshOpennessPerSunHeight * light.toSun.z;
    PlantPoint surface = PlantPoint(mesh.albedo * stains, mesh.leaf, normal, sunOpenness, mesh.crown.w);
    return Shading(plantRadiance(plant, surface, point.sight, point.chance), shareOfCover(plant), 1.0);
}
