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

DrawTerrainTask::DrawTerrainTask(gl::Programs& programs)
    : programs_(programs, {"raster/terrain.vert", "raster/terrain.frag"}, {"", "WATER", "REFLECTED"}) {
    std::vector<uint16_t> indices;
    for (int step = 0; step < TerrainTile::kMeshSteps; ++step) {
        appendGrid(1 << step, indices);
        firstIndices_.at(step + 1) = indices.size();
    }
    indices_ = gl::Buffer(indices);
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void DrawTerrainTask::run(const Inputs& in, gl::Pacer& pacer) {
    const std::vector<TerrainDraw>& draws = in.world.plan->terrainDraws;
    glBindVertexArray(vertexArray_.get());
    // Seen from below, the land must hide the sky, which would bleed into the shore's reflection.
    (in.isReflection ? glDisable : glEnable)(GL_CULL_FACE);
    const char* withNoWater = in.isReflection ? "REFLECTED" : "";
    for (const bool wet : {false, true}) {
        if (std::ranges::count(draws, wet, &TerrainDraw::holdsWater) == 0) continue;
        programs_[wet ? "WATER" : withNoWater].use(in.world + in.viewpoint);
        gl::MultiDraw multiDraw(pacer);
        for (const TerrainDraw& draw : draws) {
            if (draw.holdsWater != wet) continue;
            const size_t first = firstIndices_.at(draw.meshStep);
            multiDraw.add(first, firstIndices_.at(draw.meshStep + 1) - first,
                          draw.terrainIndex << gpu::kGridBits);
        }
        multiDraw.submit();
    }
}

}  // namespace verdure
