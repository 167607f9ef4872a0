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
            .slackMetres = static_cast<float>(kSlackMetres + kSlackTexels * cascade.texelMetres()),
            .viewportSamples = cascade.texels};
}

}  // namespace

void DrawPlantsShadowTask::allocate(int layers) {
    const auto arrayOf = [&](gl::TexelFormat format) {
        return gl::Texture({GL_TEXTURE_2D_ARRAY, format, ivec2(gpu::kCascadeTexels), layers});
    };
    maps_ = arrayOf(gl::kShortDepth);
    if (std::holds_alternative<CardPlotter>(cards_)) mergedMaps_ = arrayOf(gl::kShort);
    glNamedFramebufferDrawBuffer(framebuffer_.get(), GL_NONE);
}

/// A small picture uses a corner of each map. Clearing all of it took a fifth of a small panorama's time.
void DrawPlantsShadowTask::clear(int layer, const Cascade& cascade) {
    const int side = cascade.readTexels();
    glClearTexSubImage(maps_.name(), 0, 0, 0, layer, side, side, 1, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
}

void DrawPlantsShadowTask::beginWithMeshes(const Inputs& in, int layer, const gl::Bindings& inputs,
                                           gl::Pacer& pacer) {
    const Cascade& cascade = in.world.plan->cascades[layer];
    clear(layer, cascade);
    glNamedFramebufferTextureLayer(framebuffer_.get(), GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
    glViewport(Cascade::kBorderTexels, Cascade::kBorderTexels, cascade.texels.x, cascade.texels.y);
    meshes_.draw(in.plants, inputs, pacer, cascade.showsLeaves() ? 0 : kMeshLevels - 1);
}

void DrawPlantsShadowTask::drawCascade(CardDrawer& cards, const Inputs& in, int layer,
                                       const gl::Bindings& inputs, gl::Pacer& pacer) {
    beginWithMeshes(in, layer, inputs, pacer);
    cards.draw(in.world.plan->plants.casters[layer], inputs, pacer);
}

void DrawPlantsShadowTask::drawCascade(CardPlotter& cards, const Inputs& in, int layer,
                                       const gl::Bindings& inputs, gl::Pacer& pacer) {
    const bool hasMeshes = !in.plants.choice.casters.empty();
    if (hasMeshes) beginWithMeshes(in, layer, inputs, pacer);
    glTextureBarrier();
    cards.plotInto(mergedMaps_, layer, hasMeshes ? &maps_ : nullptr, *in.world.plan, inputs, pacer);
}

ShadowMaps DrawPlantsShadowTask::run(const Inputs& in, gl::Pacer& pacer) {
    const FramePlan& plan = *in.world.plan;
    const auto count = static_cast<int>(plan.cascades.size());
    if (maps_.name() == 0 || maps_.shape().depth < count) allocate(std::max(count, 1));
    const gl::Bindings block = block_.holding(plan.shadows);
    const gl::Bindings grid = count > 0
                                  ? grid_.ofCascades(in.world + in.receivers + block, plan.camera.sizePixels)
                                  : gl::Bindings();

    if (count == 0) clear(0, Cascade{});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glEnable(GL_DEPTH_CLAMP);  // Casters nearer the sun than any receiver still count.
    glFrontFace(GL_CCW);
    for (int index = 0; index < count; ++index) {
        const gl::Bindings inputs =
            in.world + in.plants + grid + camera_.holding(cameraBlockOf(in.receivers.round)) +
            raster_.holding(sunsViewOf(plan, index, in.world.picture.view().sun.direction));
        std::visit([&](auto& cards) { drawCascade(cards, in, index, inputs, pacer); }, cards_);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return {block +
            gl::texture(gpu::kCascadeUnit, count > 0 && mergedMaps_.name() != 0 ? mergedMaps_ : maps_)};
}

}  // namespace verdure
