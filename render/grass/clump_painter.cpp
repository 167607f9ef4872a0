#include "render/grass/clump_painter.hpp"

#include <algorithm>
#include <cmath>

#include "render/species/paint/spread_colour.hpp"

namespace verdure {
namespace {

constexpr float kMiddle = 0.5F * (kClumpTexels - 1);

bool isInsideOutline(vec2 point, float margin) {
    const vec2 share =
        vec2(point.x - kMiddle, kClumpTexels - point.y) / (vec2(kMiddle, kClumpTexels) - margin);
    return square(square(share.x)) + share.y * square(share.y) < 1;
}

/// One of the lines from a rosette's centre that fill its petals; z is towards the viewer.
struct Ray {
    vec3 middle;
    vec3 tip;
    float brightness;
};

void addPetal(std::vector<Ray>& rays, const Rosette& shape, float azimuth, const mat3& pose, Random& random) {
    const float halfAngle = shape.fullness * kPiF / static_cast<float>(shape.petals);
    const float radius = shape.radius * (1 + 0.5F * shape.raggedness * random.bell());
    const float cup = shape.cup + shape.raggedness * random.bell();
    const float brightness = random.between(0.82F, 1.08F);
    const int side = static_cast<int>(std::lround(halfAngle * radius / 1.2F));
    for (int index = -side; index <= side; ++index) {
        const float across = static_cast<float>(index) / static_cast<float>(std::max(side, 1));
        const float length =
            radius * (1 - shape.taper * square(across) - 0.4F * shape.raggedness * random.unit());
        const vec2 outward = headingOf(azimuth + across * halfAngle);
        const auto at = [&](float rise) { return pose * vec3(std::cos(rise) * outward, std::sin(rise)); };
        rays.push_back(
            {0.45F * length * at(0.4F * cup), length * at(cup), brightness * random.between(0.92F, 1.05F)});
    }
}

struct WeightedTexel {
    vec4 colourAndFoliage{0};
    float a = 0;

    void operator+=(const WeightedTexel& other) {
        colourAndFoliage += other.colourAndFoliage;
        a += other.a;
    }
};

/// What brings the foliage that shows to a mean of kClumpFoliageGrey.
vec3 foliageGain(const Canvas& foliage, const Canvas& bloom) {
    dvec4 sum(1e-9);
    for (size_t index = 0; index < foliage.texels().values().size(); ++index) {
        const Canvas::Texel& leaf = foliage.texels().values()[index];
        if (leaf.mask >= 0.5F && bloom.texels().values()[index].mask <= 0) sum += dvec4(leaf.colour, 1);
    }
    return kClumpFoliageGrey * vec3(sum.a / dvec3(sum));
}

}  // namespace

float Stalk::angleAt(float along) const {
    return lean + curl * along * square(along) + wander * std::sin(7 * along);
}

std::array<vec2, Stalk::kSegments + 1> Stalk::points() const {
    std::array<vec2, kSegments + 1> path{base};
    for (size_t index = 0; index < kSegments; ++index) {
        const float along = (static_cast<float>(index) + 0.5F) / kSegments;
        path[index + 1] = path[index] + length / kSegments * headingOf(angleAt(along));
    }
    return path;
}

vec2 Stalk::pointAt(float along) const {
    const auto path = points();
    const float place = saturate(along) * kSegments;
    const size_t index = std::min<size_t>(static_cast<size_t>(place), kSegments - 1);
    return glm::mix(path[index], path[index + 1], place - static_cast<float>(index));
}

Stalk ClumpPainter::sprout(float length, float spread, float curl) {
    const float evenly = random.between(-0.65F, 0.65F);
    const float side = evenly + 0.3F * random.bell();
    const float lean = spread * (0.2F * side + 0.15F * random.bell());
    const float turn = lean + 0.1F * random.bell() < 0 ? -curl : curl;
    return {{kMiddle + 88 * std::clamp(side, -1.1F, 1.1F), kClumpTexels},
            lean,
            turn,
            length,
            0.03F * random.bell()};
}

Stalk ClumpPainter::floweringStalk(float length, float curl) {
    lastPlace = glm::fract(lastPlace + std::numbers::phi_v<float>);
    const float side = 2 * lastPlace - 1;
    const float lean = 0.08F * side + 0.04F * random.bell();
    return {{kMiddle + 58 * side, kClumpTexels},
            lean,
            curl * random.between(-0.6F, 1) * side,
            length,
            0.07F * random.bell()};
}

Stalk ClumpPainter::fitted(Stalk stalk, float margin) {
    const float room = margin + 2 + 22 * square(random.unit());
    const auto fits = [&](vec2 point) { return isInsideOutline(point, room); };
    stalk.base.x = std::clamp(stalk.base.x, room + 8, 2 * kMiddle - room - 8);
    while (stalk.length > 4 && !std::ranges::all_of(stalk.points(), fits)) stalk.length *= 0.9F;
    return stalk;
}

vec3 ClumpPainter::leafTone() {
    const float yellowness = 0.09F * random.bell();
    return std::exp(0.27F * random.bell()) * vec3(1 + yellowness, 1, 1 - yellowness);
}

void ClumpPainter::shade(vec2 from, vec2 to, float radius, float darkness) {
    const vec2 below(0, 0.4F * radius);
    foliage.stain(from + below, to + below, radius, vec3(1 - darkness));
}

void ClumpPainter::leaf(const Blade& shape) {
    shade(shape.base + 0.3F * shape.length * shape.direction,
          shape.base + 0.7F * shape.length * shape.direction, 0.55F * shape.length, 0.45F);
    paintBlade(foliage, shape);
}

void ClumpPainter::blade(const Stalk& stalk, float radius, vec3 tone) {
    const float twistPhase = random.between(0, kPiF);
    const float twistRadians = random.between(0.5F, 4);
    const auto faceAt = [&](float along) { return std::cos(twistPhase + twistRadians * along); };
    const auto radiusAt = [&](float along) {
        const float outline = std::min(0.7F + along, 1.0F) * (1 - square(along * square(along)));
        return 0.22F + radius * outline * (0.6F + 0.4F * std::abs(faceAt(along)));
    };
    const auto path = stalk.points();
    constexpr float kStep = 1.0F / Stalk::kSegments;
    for (size_t index = 0; index < Stalk::kSegments; ++index) {
        const float along = kStep * static_cast<float>(index);
        const vec3 ageing = 1.0F + square(along) * vec3(0.16F, 0.04F, 0);
        foliage.stroke(path[index], path[index + 1], radiusAt(along), radiusAt(along + kStep),
                       tone * ageing * (1 + 0.12F * faceAt(along)));
    }
}

void paintStalk(Canvas& canvas, const Stalk& stalk, float radius, vec3 colour) {
    const auto path = stalk.points();
    for (size_t index = 0; index < Stalk::kSegments; ++index) {
        const float thickness = radius * (1.15F - 0.3F * static_cast<float>(index) / Stalk::kSegments);
        canvas.stroke(path[index], path[index + 1], thickness, thickness, colour);
    }
}

void ClumpPainter::rosette(Canvas& canvas, const Rosette& shape, vec2 centre, float lean, float facing) {
    const float edgeOn = std::sqrt(1 - square(facing));
    const vec2 up = headingOf(lean);
    const mat3 pose(vec3(-up.y, up.x, 0), vec3(facing * up, -edgeOn), vec3(edgeOn * up, facing));
    std::vector<Ray> rays;
    const float start = random.between(0, 2 * kPiF);
    for (int petal = 0; petal < shape.petals; ++petal) {
        const float turns =
            (static_cast<float>(petal) + 0.08F * random.bell()) / static_cast<float>(shape.petals);
        addPetal(rays, shape, start + 2 * kPiF * turns, pose, random);
    }
    const auto paint = [&](bool near) {
        for (const Ray& ray : rays) {
            if ((ray.tip.z > 0.6F * shape.radius) != near) continue;
            const vec2 middle = centre + vec2(ray.middle);
            canvas.stroke(centre, middle, 0.4F, 0.6F,
                          ray.brightness * (near ? shape.colour : shape.innerColour));
            canvas.stroke(middle, centre + vec2(ray.tip), 0.6F, 0.8F, ray.brightness * shape.colour);
        }
    };
    paint(false);
    const vec2 halfEye = shape.eyeRadius * 0.6F * (1 - facing) * vec2(pose[0]);
    const float eyeRadius = shape.eyeRadius - glm::length(halfEye);
    if (eyeRadius > 0)
        canvas.stroke(centre - halfEye, centre + halfEye, eyeRadius, eyeRadius, shape.eyeColour);
    paint(true);
}

ClumpTexture ClumpPainter::finish() const {
    const vec3 gain = foliageGain(foliage, bloom);
    Grid<WeightedTexel> weighted(ivec2{kClumpTexels});
    std::vector<float> masks(weighted.values().size());
    for (size_t index = 0; index < masks.size(); ++index) {
        const Canvas::Texel& leaf = foliage.texels().values()[index];
        const Canvas::Texel& petal = bloom.texels().values()[index];
        const float leafMask = leaf.mask * (1 - petal.mask);
        masks[index] = petal.mask + leafMask;
        weighted.values()[index] = {
            leafMask * vec4(gain * leaf.colour, 1) + petal.mask * vec4(petal.colour, 0), masks[index]};
    }
    spreadColour(weighted);
    ClumpTexture texture{Image(weighted.size()), Grid<uint8_t>(weighted.size())};
    for (size_t index = 0; index < masks.size(); ++index) {
        const vec4 mean = weighted.values()[index].colourAndFoliage / weighted.values()[index].a;
        texture.albedo.values()[index] = encodeColour(mean, masks[index]);
        texture.foliage.values()[index] = static_cast<uint8_t>(255.9F * saturate(mean.a));
    }
    return texture;
}

}  // namespace verdure
