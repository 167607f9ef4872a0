#include "render/species/paint/sprig.hpp"

namespace verdure {

void balanceTints(std::span<Sprig> sprigs) {
    vec4 sum(0);
    for (const Sprig& sprig : sprigs) sum += glm::length(sprig.axis) * sprig.width * vec4(sprig.tint, 1);
    for (Sprig& sprig : sprigs) sprig.tint *= sum.a / vec3(sum);
}

}  // namespace verdure
