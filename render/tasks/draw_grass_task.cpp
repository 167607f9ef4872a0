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
constexpr Strips kQuads{4, gpu::kQuadsPerClump, kRunStrips* kBlades.indicesEach()};

std::vector<uint16_t> stripIndices() {
    std::vector<uint16_t> indices;
    for (const Strips& strips : {kBlades, kQuads}) {
        for (size_t index = 0; index < kRunStrips * strips.indicesEach(); ++index) {
            const size_t inStrip = index % strips.indicesEach();
            indices.push_back(static_cast<uint16_t>(index / strips.indicesEach() * strips.corners +
                                                    inStrip / 3 + inStrip % 3));
        }
    }
    return indices;
}

void drawClumps(gl::Program& program, const Strips& strips, size_t first, size_t end, gl::Pacer& pacer) {
    if (first == end) return;
    program.use();
    gl::MultiDraw draw(pacer);
    for (size_t strip = first * strips.perClump; strip < end * strips.perClump; strip += kRunStrips) {
        draw.add(strips.firstIndex,
                 std::min(end * strips.perClump - strip, kRunStrips) * strips.indicesEach(),
                 strip * strips.corners);
    }
    draw.submit();
}

}  // namespace

DrawGrassTask::DrawGrassTask() : indices_(stripIndices()) {
    glVertexArrayElementBuffer(vertexArray_.get(), indices_.name());
}

void DrawGrassTask::prepare(const GrassPlan& plan) {
    if (plan.clumps.empty()) return;
    instances_.reserve(plan.clumps.size() * sizeof(gpu::ClumpInstance));
    instances_.bindAsStorage(gpu::kClumpBuffer);
    instances_.bindAsRecords(gpu::kClumpUnit);
    prepare_.use();
    glUniform1ui(gpu::kCountLocation, static_cast<GLuint>(plan.clumps.size()));
    gl::dispatchOver({plan.clumps.size(), 1}, {gpu::kPagePlants, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

void DrawGrassTask::run(const GrassPlan& plan, gl::Pacer& pacer) {
    glBindVertexArray(vertexArray_.get());
    glDisable(GL_CULL_FACE);
    drawClumps(blades_, kBlades, 0, plan.asBlades, pacer);
    drawClumps(clumps_, kQuads, plan.asBlades, plan.clumps.size(), pacer);
}

}  // namespace verdure
