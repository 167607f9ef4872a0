#include "render/tasks/draw_terrain_task.hpp"

namespace verdure {
namespace {

void appendGrid(int stride, std::vector<uint16_t>& indices) {
    std::vector<int> lines{0};
    for (int cell = 0; cell <= gpu::kTileCells; cell += stride) lines.push_back(cell + 1);
    lines.push_back(gpu::kGridSide - 1);

    constexpr std::array<ivec2, 6> kCorners{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};
    for (size_t y = 0; y + 1 < lines.size(); ++y) {
        for (size_t x = 0; x + 1 < lines.size(); ++x) {
            for (const ivec2 corner : kCorners)
                indices.push_back(
                    static_cast<uint16_t>(lines[y + corner.y] * gpu::kGridSide + lines[x + corner.x]));
        }
    }
}

}  // namespace

DrawTerrainTask::DrawTerrainTask() {
    std::vector<uint16_t> indices;
    for (int step = 0; step < TerrainTile::kMeshSteps; ++step) {
        appendGrid(1 << step, indices);
        firstIndices_.at(step + 1) = indices.size();
    }
    indices_ = gl::Buffer(indices);
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void DrawTerrainTask::run(const std::vector<TerrainDraw>& draws, const Pass& pass, gl::Pacer& pacer) {
    glBindVertexArray(vertexArray_.get());
    // Seen from below, the land must hide the sky, which would bleed into the shore's reflection.
    (pass.isReflection() ? glDisable : glEnable)(GL_CULL_FACE);
    gl::Program& withNoWater = pass.isReflection() ? reflected_ : dry_;
    for (const bool wet : {false, true}) {
        gl::MultiDraw multiDraw(pacer);
        for (const TerrainDraw& draw : draws) {
            if (draw.holdsWater != wet) continue;
            (wet ? wet_ : withNoWater).use();
            const size_t first = firstIndices_.at(draw.meshStep);
            multiDraw.add(first, firstIndices_.at(draw.meshStep + 1) - first, draw.piece << gpu::kGridBits);
        }
        multiDraw.submit();
    }
}

}  // namespace verdure
