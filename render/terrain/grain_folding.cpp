#include "render/terrain/grain_folding.hpp"

#include "shaders/shared.h"

namespace verdure {

GrainFolding grainFoldingOf(const Quad& quad, bool onPlanet) {
    constexpr double kPeriodMetres = gpu::kGroundPeriodMetres;
    constexpr double kClearOfDiagonal = 4;
    if (!onPlanet) return {glm::mod(quad.origin(), kPeriodMetres), vec2(1), -kClearOfDiagonal};
    const int face = cube::faceOf(quad.box().centre());
    const dvec2 centre = cube::faceBox(face).centre();
    const dvec2 signs = glm::sign(quad.box().centre() - centre);
    const dvec2 origin = signs * (quad.origin() - centre);
    const double past =
        face >= cube::kNorthFace ? (origin.x - origin.y) / quad.sizeMetres() : -kClearOfDiagonal;
    return {glm::mod(origin, kPeriodMetres), signs,
            static_cast<float>(glm::clamp(past, -kClearOfDiagonal, kClearOfDiagonal))};
}

}  // namespace verdure
