#include "render/terrain/grain_folding.hpp"

#include "shaders/shared.h"

namespace verdure {
namespace {

constexpr double kPeriodMetres = gpu::kGroundPeriodMetres;
constexpr double kClearOfDiagonal = 4;

}  // namespace

GrainFolding grainUnfolded(const Quad& quad) {
    return {glm::mod(quad.origin(), kPeriodMetres), vec2(1), -kClearOfDiagonal};
}

GrainFolding grainFoldedOnCube(const Quad& quad) {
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
