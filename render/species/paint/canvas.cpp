#include "render/species/paint/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace verdure {
namespace {

/// Calls `visit(x, y, along, fromAxis)` for each texel within `reach` of a line.
template <typename Visit>
void forTexelsNear(ivec2 size, vec2 from, vec2 to, float reach, const Visit& visit) {
    const ivec2 low = glm::max(ivec2(glm::min(from, to) - reach) + 1, 0);
    const ivec2 high = glm::min(ivec2(glm::max(from, to) + reach), size - 1);
    const vec2 line = to - from;
    const vec2 alongPerTexel = line / std::max(glm::dot(line, line), 1e-6F);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const vec2 offset = vec2(x, y) - from;
            const float along = saturate(glm::dot(offset, alongPerTexel));
            const vec2 fromAxis = offset - along * line;
            if (glm::dot(fromAxis, fromAxis) < square(reach)) visit(x, y, along, fromAxis);
        }
    }
}

}  // namespace

u8vec4 encodeColour(vec3 linear, float mask) {
    constexpr int kSteps = 8191;
    static const std::array<uint8_t, kSteps + 1> kTable = [] {
        std::array<uint8_t, kSteps + 1> table{};
        for (size_t step = 0; step < table.size(); ++step) {
            table[step] = srgbFromLinear(static_cast<float>(step) / kSteps);
        }
        return table;
    }();
    const auto encode = [](float value) { return kTable[static_cast<size_t>(saturate(value) * kSteps)]; };
    return {encode(linear.r), encode(linear.g), encode(linear.b), static_cast<uint8_t>(255.9F * mask)};
}

void Canvas::stroke(vec2 from, vec2 to, float fromRadius, float toRadius, vec3 colour, vec2 tilt) {
    forTexelsNear(texels_.size(), from, to, std::max(fromRadius, toRadius) + 0.5F,
                  [&](int x, int y, float along, vec2 fromAxis) {
                      const float edge = glm::mix(fromRadius, toRadius, along) + 0.5F;
                      const float mask = std::min(edge - glm::length(fromAxis), 1.0F);
                      if (mask > 0) blend(x, y, {colour, tilt + 0.7F * fromAxis / edge, mask});
                  });
}

void Canvas::stain(vec2 from, vec2 to, float radius, vec3 gain) {
    forTexelsNear(texels_.size(), from, to, radius, [&](int x, int y, float /*along*/, vec2 fromAxis) {
        texels_.at(x, y).colour *= glm::mix(gain, vec3(1), glm::dot(fromAxis, fromAxis) / square(radius));
    });
}

void Canvas::paste(ivec2 corner, const Canvas& other) {
    const ivec2 size = other.texels_.size();
    for (int y = 0; y < size.y; ++y)
        std::copy_n(&other.texels_.at(0, y), size.x, &texels_.at(corner.x, corner.y + y));
}

vec4 Canvas::meanOf(ivec2 corner, int sideTexels) const {
    vec4 sum(0);
    for (int y = corner.y; y < corner.y + sideTexels; ++y) {
        for (int x = corner.x; x < corner.x + sideTexels; ++x)
            sum += texels_.at(x, y).mask * vec4(texels_.at(x, y).colour, 1);
    }
    return sum / static_cast<float>(square(sideTexels));
}

void Canvas::matchColour(ivec2 corner, int sideTexels, vec4 mean) {
    const vec4 own = meanOf(corner, sideTexels) + 1e-9F;
    const vec3 gain = vec3(mean) / (mean.a + 1e-9F) / (vec3(own) / own.a);
    for (int y = corner.y; y < corner.y + sideTexels; ++y) {
        for (int x = corner.x; x < corner.x + sideTexels; ++x) texels_.at(x, y).colour *= gain;
    }
}

PlantMaterial Canvas::finish(vec3 meanColour) const {
    dvec3 sum(1e-9);
    double shown = 0;
    for (const Texel& texel : texels_.values()) {
        if (texel.mask < 0.5F) continue;
        sum += texel.colour;
        ++shown;
    }
    const vec3 gain = meanColour * vec3(shown / sum);

    PlantMaterial material{Image(texels_.size(), encodeColour(meanColour, 0)),
                           Image(texels_.size(), quantised({0.5F, 0.5F, 1, 1}))};
    for (size_t index = 0; index < texels_.values().size(); ++index) {
        const Texel& texel = texels_.values()[index];
        if (texel.mask <= 0) continue;
        material.albedo.values()[index] = encodeColour(gain * texel.colour, texel.mask);
        material.normal.values()[index] = quantised({0.5F + 0.5F * glm::normalize(vec3(texel.tilt, 1)), 1});
    }
    return material;
}

}  // namespace verdure
