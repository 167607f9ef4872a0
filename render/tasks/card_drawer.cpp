#include "render/tasks/card_drawer.hpp"

#include <utility>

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

/// Adds empty spans to fill the last draw.
std::vector<PlantRun> inWholeDraws(std::vector<PlantRun> spans) {
    spans.resize((spans.size() + gpu::kSpansPerDraw - 1) / gpu::kSpansPerDraw * gpu::kSpansPerDraw);
    return spans;
}

/// The halves of the buffer of commands.
enum class Listed : uint8_t { Large, Rest };

/// Only the device knows how many plants are left, so the pacer counts them all.
void drawListed(const std::vector<PlantRun>& spans, Listed listed, size_t trianglesEach, gl::Pacer& pacer) {
    const size_t first = listed == Listed::Large ? 0 : spans.size() / gpu::kSpansPerDraw;
    size_t sent = 0;
    size_t triangles = 0;
    for (size_t end = 1; end <= spans.size(); ++end) {
        triangles += trianglesEach * spans[end - 1].count;
        if (end % gpu::kSpansPerDraw != 0 || (triangles < pacer.batchTriangles() && end < spans.size()))
            continue;
        const size_t draws = end / gpu::kSpansPerDraw;
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT,
                                    gl::bufferOffset((first + sent) * sizeof(gpu::DrawCommand)),
                                    static_cast<GLsizei>(draws - sent), 0);
        sent = draws;
        pacer.drew(std::exchange(triangles, 0));
    }
}

gl::Program& cardProgram(gl::Programs& programs, const std::string& variant, Viewer viewer) {
    return programs.get({"raster/card.vert", "raster/card.frag"},
                        variant + (viewer == Viewer::Sun ? " SHADOW" : ""));
}

}  // namespace

CardDrawer::CardDrawer(gl::Programs& programs, Viewer viewer)
    : viewer_(viewer),
      cull_(programs.get({"cull/cull_cards.comp"})),
      large_(cardProgram(programs, "LARGE", viewer)),
      small_(cardProgram(programs, "", viewer)),
      splats_(cardProgram(programs, "SPLAT", viewer)),
      indices_(outlineIndices()) {
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void CardDrawer::draw(const PlantDraws& draws, const gl::Bindings& inputs, gl::Pacer& pacer) {
    glBindVertexArray(vertexArray_.get());
    glDisable(GL_CULL_FACE);
    if (const std::vector<PlantRun> spans = inWholeDraws(spansOf(draws, CardLevel::Card)); !spans.empty()) {
        large_.use(cull(spans, CardLevel::Card, inputs));
        drawListed(spans, Listed::Large, 2, pacer);
        small_.useWithSameBindings();
        drawListed(spans, Listed::Rest, 2, pacer);
    }
    if (const std::vector<PlantRun> spans = inWholeDraws(spansOf(draws, CardLevel::Splat)); !spans.empty()) {
        splats_.use(cull(spans, CardLevel::Splat, inputs));
        drawListed(spans, Listed::Rest, 1, pacer);
    }
}

gl::Bindings CardDrawer::cull(const std::vector<PlantRun>& spans, CardLevel level,
                              const gl::Bindings& inputs) {
    const size_t draws = spans.size() / gpu::kSpansPerDraw;
    spans_.store(spans);
    list_.reserve(draws * gpu::kPlantsPerDraw * sizeof(uint32_t));
    commands_.reserve(2 * draws * sizeof(gpu::DrawCommand));

    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);  // Earlier draws may still read the list.
    cull_.use(inputs + arguments_.holding(cullArgumentsOf(viewer_, level)) +
              gl::records(gpu::kSpanUnit, spans_, GL_RG32UI) + gl::storage(gpu::kListBuffer, list_) +
              gl::storage(gpu::kCommandBuffer, commands_));
    glDispatchCompute(static_cast<GLuint>(draws), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.name());
    return inputs + gl::records(gpu::kCardListUnit, list_, GL_R32UI);
}

}  // namespace verdure
