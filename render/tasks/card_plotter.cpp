#include "render/tasks/card_plotter.hpp"

namespace verdure {
namespace {

size_t planeBytesOf(ivec2 sizeSamples) {
    return sizeof(uint32_t) * sizeSamples.x * sizeSamples.y;
}

}  // namespace

CardPlotter::CardPlotter(gl::Programs& programs, Viewer viewer)
    : viewer_(viewer),
      list_(programs.get({"plot/list_cards.comp"})),
      plot_(programs.get({"plot/plot_cards.comp"})),
      merge_(programs.get({viewer == Viewer::Camera ? "plot/merge_cards.comp" : "plot/merge_shadows.comp"})),
      eraser_(programs) {}

void CardPlotter::plotInto(GBuffer& target, const PlantDraws& draws, const gl::Bindings& inputs,
                           gl::Pacer& pacer) {
    const ivec2 size = target.sizeSamples();
    eraser_.erase(target_, 2 * planeBytesOf(size));
    list(draws, inputs, pacer);
    plot({.targetSize = size, .plotsOwners = 0}, inputs);
    plot({.targetSize = size, .plotsOwners = 1}, inputs);
    merge_.use(inputs + target.forMerging() + gl::storage(gpu::kPictureBuffer, target_));
    gl::dispatchOver(size, {16, 8});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

void CardPlotter::plotInto(const gl::Texture& merged, int layer, const gl::Texture* meshes,
                           const FramePlan& plan, const gl::Bindings& inputs, gl::Pacer& pacer) {
    const ivec2 size(plan.cascades[layer].readTexels());
    eraser_.erase(target_, planeBytesOf(size));
    list(plan.plants.casters[layer], inputs, pacer);
    plot({.targetSize = size, .borderSamples = Cascade::kBorderTexels, .clampsDepth = 1}, inputs);
    merge_.use(mergeArguments_.holding({layer, size.x, meshes != nullptr ? 1U : 0U}) +
               (meshes != nullptr ? gl::texture(gpu::kCascadeUnit, *meshes) : gl::Bindings()) +
               gl::image(gpu::kDepthImage, merged) + gl::storage(gpu::kPictureBuffer, target_));
    gl::dispatchOver(size, {32, 8});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

void CardPlotter::list(const PlantDraws& draws, const gl::Bindings& inputs, gl::Pacer& pacer) {
    constexpr size_t kRowBytes = gpu::kPlotLists * sizeof(uint32_t);
    const size_t cards = plantsIn(draws.cards);
    const size_t splats = plantsIn(draws.splats);
    lists_.reserve((1 + cards + splats) * kRowBytes);
    eraser_.erase(lists_, kRowBytes);
    for (const CardLevel level : {CardLevel::Card, CardLevel::Splat}) {
        const std::vector<PlantRun> spans = spansOf(draws, level);
        if (spans.empty()) continue;
        spans_.store(spans);
        list_.use(inputs + listArguments_.holding(cullArgumentsOf(viewer_, level)) +
                  gl::records(gpu::kSpanUnit, spans_, GL_RG32UI) + gl::storage(gpu::kListBuffer, lists_));
        glDispatchCompute(static_cast<GLuint>(spans.size()), 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
    pacer.drew(2 * cards + splats);
}

void CardPlotter::plot(const gpu::CardPlotArguments& arguments, const gl::Bindings& inputs) {
    plot_.use(inputs + plotArguments_.holding(arguments) + gl::storage(gpu::kListBuffer, lists_) +
              gl::storage(gpu::kPictureBuffer, target_));
    gl::dispatchOver({gpu::kPlotThreads, gpu::kPlotLists}, {gpu::kPlotGroupThreads, 1});
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

}  // namespace verdure
