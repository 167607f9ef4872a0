#include "render/tasks/shade_task.hpp"

namespace verdure {
namespace {

void shade(gl::Program& program, uint32_t material) {
    program.use();
    glDispatchComputeIndirect(static_cast<GLintptr>(material * sizeof(uvec4)));
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace

void ShadeTask::clearSums(ivec2 sizePixels) {
    if (sums_.shape().size != sizePixels)
        sums_ = gl::Texture({.format = gl::kFourFloats, .size = sizePixels, .filter = GL_NEAREST});
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glClearTexImage(sums_.name(), 0, GL_RGBA, GL_FLOAT, nullptr);
    sums_.bindAsImage(gpu::kRadianceImage, GL_READ_WRITE);
}

/// The lists are appended to atomically. Their order varies, but no pixel depends on it.
void ShadeTask::listPixels(ivec2 sizePixels) {
    constexpr ivec2 kBlock(gpu::kBlockWidth, gpu::kBlockHeight);
    std::array<uvec4, gpu::kMaterials> dispatches{};
    dispatches.fill({0, 1, 1, 0});
    lists_.reserve(sizeof(dispatches) + sizeof(uint32_t) * gpu::kMaterials * sizePixels.x * sizePixels.y);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    lists_.write(0, std::as_bytes(std::span(dispatches)));
    lists_.bindAsStorage(gpu::kPixelListBuffer);

    classify_.use();
    gl::dispatchOver((sizePixels + kBlock - 1) / kBlock, {8, 8});
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, lists_.name());
}

void ShadeTask::run(const GBuffer& samples, const Pass& pass, const FramePlan& plan, const View& view) {
    if (pass.index == 0) clearSums(pass.camera.sizePixels);
    samples.bindForShading();
    listPixels(pass.camera.sizePixels);

    const PlantDraws& plants = plan.plants.seen;
    if (view.background.kind == Background::Kind::Sky && !view.clipToData)
        shade(view.weather.cloudCover > 0 ? cloudySky_ : clearSky_, gpu::kSky);
    if (!plan.terrainDraws.empty()) shade(ground_, gpu::kGround);
    if (!plants.cards.empty() || !plants.splats.empty()) shade(cards_, gpu::kCard);
    if (!plants.meshes.empty()) shade(meshes_, gpu::kMesh);
}

}  // namespace verdure
