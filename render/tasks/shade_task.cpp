#include "render/tasks/shade_task.hpp"

namespace verdure {
namespace {

void shade(uint32_t material, gl::ProgramVariants& programs, const std::string& variant) {
    programs.use(variant);
    glDispatchComputeIndirect(static_cast<GLintptr>(material * sizeof(uvec4)));
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace

/// The lists are appended to atomically. Their order varies, but no pixel depends on it.
void ShadeTask::listPixels(ivec2 sizePixels, bool onlyFirst) {
    constexpr ivec2 kBlock(gpu::kBlockWidth, gpu::kBlockHeight);
    std::array<uvec4, gpu::kMaterials> dispatches{};
    dispatches.fill({0, 1, 1, 0});
    lists_.reserve(sizeof(dispatches) + sizeof(uint32_t) * gpu::kMaterials * sizePixels.x * sizePixels.y);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    lists_.write(0, std::as_bytes(std::span(dispatches)));
    lists_.bindAsStorage(gpu::kPixelListBuffer);

    classify_.use();
    gl::dispatchOver(onlyFirst ? ivec2(1) : (sizePixels + kBlock - 1) / kBlock, {8, 8});
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, lists_.name());
}

void ShadeTask::run(const GBuffer& samples, const Pass& pass, const FramePlan& plan,
                    const Conditions& conditions) {
    samples.bindForShading();
    listPixels(pass.camera.sizePixels, conditions.onlyCompiles);

    const std::string air = std::string(conditions.fog ? "FOG" : "") + (conditions.aloft ? " ALOFT" : "");
    const std::string land = air + (conditions.globe ? " GLOBE" : "");
    const PlantDraws& plants = plan.plants.seen;
    const std::vector<TerrainDraw>& terrain = plan.terrainDraws;
    if (conditions.sky)
        shade(gpu::kSky, sky_, conditions.clouds && !conditions.aloft ? "CLOUDS " + air : air);
    if (!terrain.empty()) shade(gpu::kGround, ground_, land);
    if (std::any_of(terrain.begin(), terrain.end(), std::mem_fn(&TerrainDraw::holdsWater)))
        shade(gpu::kWater, water_, land);
    if (!plants.cards.empty() || !plants.splats.empty()) shade(gpu::kCard, cards_, air);
    if (conditions.meshes) shade(gpu::kMesh, meshes_, air);
    if (!plan.grass.clumps.empty()) shade(gpu::kGrass, grass_, air);
}

}  // namespace verdure
