#include "render/tasks/card_drawer.hpp"

#include <numeric>

namespace verdure {
namespace {

/// A vertex's number is four times its place in the list, plus its corner; card.vert takes no attributes.
/// The cards' indices come first, and then the splats'.
std::vector<uint16_t> outlineIndices() {
    constexpr std::array<size_t, 6> kOrder{0, 1, 2, 2, 1, 3};
    std::vector<uint16_t> indices;
    for (const size_t perPlant : {6, 3}) {
        for (size_t index = 0; index < gpu::kPlantsPerDraw * perPlant; ++index)
            indices.push_back(static_cast<uint16_t>(index / perPlant * 4 + kOrder.at(index % perPlant)));
    }
    return indices;
}

/// Filled up to whole draws with empty ones.
std::vector<PlantRun> spansOf(const std::vector<PlantRun>& runs) {
    std::vector<PlantRun> spans;
    for (const PlantRun& run : runs) {
        for (uint32_t done = 0; done < run.count; done += gpu::kPagePlants)
            spans.push_back({run.first + done, std::min<uint32_t>(run.count - done, gpu::kPagePlants)});
    }
    spans.resize((spans.size() + gpu::kSpansPerDraw - 1) / gpu::kSpansPerDraw * gpu::kSpansPerDraw);
    return spans;
}

}  // namespace

CardDrawer::CardDrawer() : indices_(outlineIndices()) {
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

gl::Program& CardDrawer::programFor(uint32_t level, Viewer viewer) {
    const std::string variant =
        std::string(std::array{"LARGE", "", "SPLAT"}.at(level)) + (viewer == Viewer::Sun ? " SHADOW" : "");
    return programs_.try_emplace(variant, std::vector<std::string>{"card.vert", "card.frag"}, variant)
        .first->second;
}

void CardDrawer::cull(const std::vector<PlantRun>& spans, uint32_t level) {
    const size_t draws = spans.size() / gpu::kSpansPerDraw;
    spans_.store(spans, gpu::kSpanUnit, GL_RG32UI);
    list_.reserve(draws * gpu::kPlantsPerDraw * sizeof(uint32_t));
    list_.bindAsStorage(gpu::kCardListBuffer);
    list_.bindAsRecords(gpu::kCardListUnit, GL_R32UI);
    commands_.reserve(draws * sizeof(gpu::DrawCommand));
    commands_.bindAsStorage(gpu::kCommandBuffer);

    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);  // Earlier draws may still read the list.
    cull_.use();
    glUniform1ui(gpu::kCardLevelLocation, level);
    glDispatchCompute(static_cast<GLuint>(draws), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

void CardDrawer::draw(const std::vector<PlantRun>& runs, uint32_t level, Viewer viewer, gl::Pacer& pacer) {
    const std::vector<PlantRun> spans = spansOf(runs);
    if (spans.empty()) return;
    cull(spans, level);

    programFor(level, viewer).use();
    glBindVertexArray(vertexArray_.get());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
    glDisable(GL_CULL_FACE);
    for (size_t draw = 0; draw < spans.size() / gpu::kSpansPerDraw; ++draw) {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT,
                               gl::bufferOffset(draw * sizeof(gpu::DrawCommand)));
        // Only the device knows how many are left, so this counts them all.
        const std::span own = std::span(spans).subspan(draw * gpu::kSpansPerDraw, gpu::kSpansPerDraw);
        pacer.drew((level == gpu::kSplat ? 1 : 2) * std::transform_reduce(own.begin(), own.end(), size_t{0},
                                                                          std::plus{},
                                                                          std::mem_fn(&PlantRun::count)));
    }
}

}  // namespace verdure
