#include "render/tasks/card_drawer.hpp"

namespace verdure {
namespace {

/// A vertex's number is four times its instance's, plus its corner; card.vert takes no attributes.
constexpr size_t kCorners = 4;
constexpr size_t kRunPlants = 1024;

struct Outline {
    size_t firstIndex;
    size_t indicesPerPlant;
};
constexpr Outline kCard{0, 6};
constexpr Outline kSplat{6 * kRunPlants, 3};

std::vector<uint16_t> outlineIndices() {
    constexpr std::array<size_t, 6> kOrder{0, 1, 2, 2, 1, 3};
    std::vector<uint16_t> indices;
    for (const Outline& outline : {kCard, kSplat}) {
        for (size_t index = 0; index < kRunPlants * outline.indicesPerPlant; ++index) {
            indices.push_back(static_cast<uint16_t>(index / outline.indicesPerPlant * kCorners +
                                                    kOrder.at(index % outline.indicesPerPlant)));
        }
    }
    return indices;
}

void drawRuns(gl::Program& program, const std::vector<PlantRun>& runs, const Outline& outline,
              gl::Pacer& pacer) {
    if (runs.empty()) return;
    program.use();
    gl::MultiDraw draw(pacer);
    for (const PlantRun& run : runs) {
        for (size_t done = 0; done < run.count; done += kRunPlants) {
            draw.add(outline.firstIndex, std::min(run.count - done, kRunPlants) * outline.indicesPerPlant,
                     (run.first + done) * kCorners);
        }
    }
    draw.submit();
}

}  // namespace

CardDrawer::CardDrawer(Viewer viewer)
    : cards_({"card.vert", "card.frag"}, viewer == Viewer::Sun ? "SHADOW" : ""),
      splats_({"card.vert", "card.frag"}, viewer == Viewer::Sun ? "SHADOW SPLAT" : "SPLAT"),
      indices_(outlineIndices()) {
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void CardDrawer::draw(const PlantDraws& draws, gl::Pacer& pacer) {
    glBindVertexArray(vertexArray_.get());
    glDisable(GL_CULL_FACE);
    drawRuns(cards_, draws.cards, kCard, pacer);
    drawRuns(splats_, draws.splats, kSplat, pacer);
}

}  // namespace verdure
