#include "render/tasks/draw_plants_shadow_task.hpp"

namespace verdure {
namespace {

/// Receivers are sampled some pixels apart, and a card's points lie before and behind it.
constexpr double kSlackTexels = 8;
constexpr double kSlackMetres = 2;

}  // namespace

void DrawPlantsShadowTask::allocate(int layers) {
    maps_ = gl::Texture({GL_TEXTURE_2D_ARRAY, gl::kShortDepth, ivec2(gpu::kCascadeTexels), layers});
    glTextureParameteri(maps_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(maps_.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glNamedFramebufferDrawBuffer(framebuffer_.get(), GL_NONE);
}

void DrawPlantsShadowTask::beginCascade(int layer, const Cascade& cascade) {
    constexpr float kFarthest = 0;
    glNamedFramebufferTextureLayer(framebuffer_.get(), GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
    glClearNamedFramebufferfv(framebuffer_.get(), GL_DEPTH, 0, &kFarthest);
    glViewport(Cascade::kBorderTexels, Cascade::kBorderTexels, cascade.texels.x, cascade.texels.y);
}

void DrawPlantsShadowTask::run(const FramePlan& plan, const dvec3& toSun, const Meshes& meshes,
                               gl::Pacer& pacer) {
    const auto count = static_cast<int>(plan.cascades.size());
    if (maps_.name() == 0 || maps_.shape().depth < count) allocate(std::max(count, 1));
    block_.set(plan.shadows);
    if (count > 0) grid_.ofCascades(plan.camera.sizePixels);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glEnable(GL_DEPTH_CLAMP);  // Casters nearer the sun than any receiver still count.
    glFrontFace(GL_CCW);
    if (count == 0) beginCascade(0, {});
    for (int index = 0; index < count; ++index) {
        const Cascade& cascade = plan.cascades[index];
        beginCascade(index, cascade);
        raster_.set({.clipFromWorld = clipFromWorld(cascade, SunSpace(toSun), plan.camera.eye),
                     .toViewer = toSun,
                     .dither = 1,
                     .hiddenFlags = gpu::kCastsAsMesh,
                     .samplesPerMetre = static_cast<float>(1 / cascade.texelMetres()),
                     .floorMetres = gpu::kNoFloorMetres,
                     .gridScale = vec2(cascade.texels) / float{gpu::kGridCellTexels},
                     .firstCell = index * square(gpu::kCascadeCells),
                     .cellsPerRow = gpu::kCascadeCells,
                     .slackMetres = static_cast<float>(kSlackMetres + kSlackTexels * cascade.texelMetres())});
        meshes_.draw(meshes.chosen.casters, meshes.bound, pacer, cascade.showsLeaves() ? 0 : kMeshLevels - 1);
        cards_.drawCards(plan.plants.casters[index].cards, Viewer::Sun, pacer);
        cards_.drawSplats(plan.plants.casters[index].splats, Viewer::Sun, pacer);
    }
    maps_.bind(gpu::kCascadeUnit);
}

}  // namespace verdure
