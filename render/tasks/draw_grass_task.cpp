#include "render/tasks/draw_grass_task.hpp"

namespace verdure {
namespace {

/// A vertex's number gives its strip and its corner; the shaders take no attributes.
struct Strips {
    size_t corners;
    size_t perClump;
    size_t firstIndex;

    constexpr size_t indicesEach() const { return 3 * (corners - 2); }
};
constexpr size_t kRunStrips = 2048;
constexpr Strips kBlades{gpu::kBladeCorners, gpu::kBladesPerClump, 0};
constexpr Strips kCards{4, gpu::kCardsPerClump, kRunStrips* kBlades.indicesEach()};

std::vector<uint16_t> stripIndices() {
    std::vector<uint16_t> indices;
    for (const Strips& strips : {kBlades, kCards}) {
        for (size_t index = 0; index < kRunStrips * strips.indicesEach(); ++index) {
            const size_t inStrip = index % strips.indicesEach();
            indices.push_back(static_cast<uint16_t>(index / strips.indicesEach() * strips.corners +
                                                    inStrip / 3 + inStrip % 3));
        }
    }
    return indices;
}

void drawClumps(const Strips& strips, size_t first, size_t end, gl::Pacer& pacer) {
    gl::MultiDraw draw(pacer);
    for (size_t strip = first * strips.perClump; strip < end * strips.perClump; strip += kRunStrips) {
        draw.add(strips.firstIndex,
                 std::min(end * strips.perClump - strip, kRunStrips) * strips.indicesEach(),
                 strip * strips.corners);
    }
    draw.submit();
}

}  // namespace

DrawGrassTask::DrawGrassTask(gl::Programs& programs)
    : blades_(programs.get({"raster/blade.vert", "raster/grass.frag"}, "BLADES")),
      cards_(programs.get({"raster/clump.vert", "raster/grass.frag"})),
      indices_(stripIndices()) {
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void DrawGrassTask::run(const Inputs& in, gl::Pacer& pacer) {
    const size_t asBlades = in.world.clumpsAsBlades;
    const size_t all = in.world.plan->grass.clumps.size();
    glBindVertexArray(vertexArray_.get());
    glDisable(GL_CULL_FACE);
    if (asBlades > 0) {
        blades_.use(in.world + in.clumps + in.viewpoint);
        drawClumps(kBlades, 0, asBlades, pacer);
    }
    if (all > asBlades) {
        cards_.use(in.world + in.clumps + in.viewpoint);
        drawClumps(kCards, asBlades, all, pacer);
    }
}

}  // namespace verdure
