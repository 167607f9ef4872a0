#include "render/frame/sun_rays.hpp"

namespace verdure {
namespace {

/// A curved world turns with the camera. Rounding takes away what that leaves, so cached shadows serve again.
dvec3 rounded(const dvec3& direction) {
    constexpr double kSteps = 1 << 17;
    return glm::round(direction * kSteps) / kSteps + 0.0;
}

}  // namespace

std::optional<SunRays> sunRaysOver(const Scene& scene, const Surface& surface, const dvec3& toSunInWorld,
                                   const Quad& quad) {
    // The quads that share a level frame share their rays.
    const int sharedLevel = std::ilogb(Quad::kRootMetres / scene.ground->shape().widestLevelUnits);
    if (quad.level < sharedLevel - 1) return std::nullopt;
    const dvec2 summit = quad.ancestor(std::min(quad.level, sharedLevel)).box().centre();
    const dvec3 toSun = rounded(toSunInWorld * surface.frameAt(summit));
    const glm::dmat2 metresPerUnit = scene.ground->metresPerUnit(summit);
    const dvec2 units =
        glm::inverse(metresPerUnit) * (dvec2(toSun) == dvec2(0) ? dvec2(0, 1e-6) : dvec2(toSun));
    return SunRays{.towards = glm::normalize(units),
                   .rise = std::max(toSun.z, 0.0) / glm::length(units),
                   .summit = summit,
                   .bend = std::sqrt(surface.curvature() / 2) * metresPerUnit};
}

}  // namespace verdure
