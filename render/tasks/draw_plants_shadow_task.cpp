#include "render/tasks/draw_plants_shadow_task.hpp"

namespace verdure {
namespace {

/// Receivers are sampled some pixels apart, and a card's points lie before and behind it.
constexpr double kSlackTexels = 8;
constexpr double kSlackMetres = 2;

gpu::RasterBlock sunsViewOf(const FramePlan& plan, int index, const dvec3& toSun) {
    const Cascade& cascade = plan.cascades[index];
    return {.clipFromWorld = clipFromWorld(cascade, SunSpace(toSun), plan.camera.eye),
            .toViewer = toSun,
            .dither = 1,
            .hiddenFlags = gpu::kCastsAsMesh,
            .samplesPerMetre = static_cast<float>(1 / cascade.texelMetres()),
            .floorMetres = gpu::kNoFloorMetres,
            .gridScale = vec2(cascade.texels) / float{gpu::kGridCellTexels},
            .firstCell = index * square(gpu::kCascadeCells),
            .cellsPerRow = gpu::kCascadeCells,
            .slackMetres = static_cast<float>(kSlackMetres + kSlackTexels * cascade.texelMetres())};
}

}  // namespace

void DrawPlantsShadowTask::allocate(int layers) {
    maps_ = gl::Texture({GL_TEXTURE_2D_ARRAY, gl::kShortDepth, ivec2(gpu::kCascadeTexels), layers});
    glTextureParameteri(maps_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(maps_.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glNamedFramebufferDrawBuffer(framebuffer_.get(), GL_NONE);
}

/// A small picture uses a corner of each map. Clearing all of it took a fifth of a small panorama's time.
void DrawPlantsShadowTask::clear(int layer, const Cascade& cascade) {
    const int side = cascade.readTexels();
    glClearTexSubImage(maps_.name(), 0, 0, 0, layer, side, side, 1, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
}

void DrawPlantsShadowTask::beginCascade(int layer, const Cascade& cascade) {
    glNamedFramebufferTextureLayer(framebuffer_.get(), GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
    glViewport(Cascade::kBorderTexels, Cascade::kBorderTexels, cascade.texels.x, cascade.texels.y);
}

ShadowMaps DrawPlantsShadowTask::run(const Inputs& in, gl::Pacer& pacer) {
    const FramePlan& plan = *in.world.plan;
    const auto count = static_cast<int>(plan.cascades.size());
    if (maps_.name() == 0 || maps_.shape().depth < count) allocate(std::max(count, 1));
    const gl::Bindings block = block_.holding(plan.shadows);
    const gl::Bindings grid = count > 0
                                  ? grid_.ofCascades(in.world + in.receivers + block, plan.camera.sizePixels)
                                  : gl::Bindings();

    for (int index = 0; index < std::max(count, 1); ++index)
        clear(index, count > 0 ? plan.cascades[index] : Cascade{});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glEnable(GL_DEPTH_CLAMP);  // Casters nearer the sun than any receiver still count.
    glFrontFace(GL_CCW);
    for (int index = 0; index < count; ++index) {
        const Cascade& cascade = plan.cascades[index];
        beginCascade(index, cascade);
        const gl::Bindings inputs =
            in.world + in.plants + grid + camera_.holding(cameraBlockOf(in.receivers.round)) +
            raster_.holding(sunsViewOf(plan, index, in.world.picture.view().sun.direction));
        meshes_.draw(in.plants, inputs, pacer, cascade.showsLeaves() ? 0 : kMeshLevels - 1);
        cards_.draw(plan.plants.casters[index], inputs, pacer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return {block + gl::texture(gpu::kCascadeUnit, maps_)};
}

}  // namespace verdure
