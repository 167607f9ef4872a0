#pragma once

#include "render/frame/plant_plan.hpp"
#include "render/gl/pacer.hpp"
#include "render/gl/program.hpp"

namespace verdure {

enum class Viewer : uint8_t { Camera, Sun };

/// Draws plants as cards and splats that face a viewer. A compute shader culls them against the bound depth
/// grid, sorts large cards from small, and writes the draws.
class CardDrawer {
public:
    CardDrawer();

    /// `level` is kLargeCard, kSmallCard or kSplat. Of `runs`, only the plants of that level are drawn.
    void draw(const std::vector<PlantRun>& runs, uint32_t level, Viewer viewer, gl::Pacer& pacer);

private:
    void cull(const std::vector<PlantRun>& spans, uint32_t level);
    gl::Program& programFor(uint32_t level, Viewer viewer);

    gl::Program cull_{{"cull_cards.comp"}};
    std::map<std::string, gl::Program> programs_;
    gl::Buffer spans_;
    gl::Buffer list_;
    gl::Buffer commands_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
