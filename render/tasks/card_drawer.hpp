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

    /// For the camera, the plants of `runs` that are at the other level are left out.
    void drawCards(const std::vector<PlantRun>& runs, Viewer viewer, gl::Pacer& pacer);
    void drawSplats(const std::vector<PlantRun>& runs, Viewer viewer, gl::Pacer& pacer);

private:
    enum class Level : uint8_t { Card, Splat };

    void cull(const std::vector<PlantRun>& spans, Level level, Viewer viewer);
    void use(const std::string& variant, Viewer viewer);

    gl::Program cull_{{"cull/cull_cards.comp"}};
    gl::ProgramVariants programs_{{"raster/card.vert", "raster/card.frag"}};
    gl::Buffer spans_;
    gl::Buffer list_;
    gl::Buffer commands_;
    gl::Buffer indices_;
    gl::Name vertexArray_ = gl::makeVertexArray();
};

}  // namespace verdure
