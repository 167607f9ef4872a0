#include "render/frame/ground_section.hpp"

#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

constexpr vec4 kEarthSrgb{82, 64, 48, 255};
constexpr vec4 kNoCover{0, 0, 0, 255};

/// How far under the ground each point of a lattice on the camera's plane is, in pixels.
Grid<float> depthsOn(const Scene& scene, const View& view, ivec2 cells) {
    const Camera& camera = view.camera;
    Grid<float> depths(cells + 1);
    std::vector<dvec2> points;
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const dvec2 pixel = dvec2(x, y) / dvec2(cells) * dvec2(camera.sizePixels);
            const dvec3 place = view.surface->groundOf(camera.unproject(pixel, 0));
            points.emplace_back(place);
            depths.at(x, y) = static_cast<float>(place.z);
        }
    }
    const HeightStatistics land = scene.relief->statistics();
    if (std::ranges::min(depths.values()) > land.high + land.deviation) return {};
    const std::vector<float> heights = groundHeights(scene, points, 1 / camera.pixelScale);
    // Seen from the side the mesh may lie a pixel above the true ground, so the earth reaches up to meet it.
    const auto overlapPixels = static_cast<float>(glm::length(dvec2(camera.forward)));
    for (size_t index = 0; index < heights.size(); ++index) {
        float& value = depths.values()[index];
        value = (heights[index] - value) * static_cast<float>(camera.pixelScale) + overlapPixels;
    }
    return depths;
}

/// False for a plane that is well above the land, as that of nearly every map is.
bool mayCut(const Scene& scene, const View& view) {
    constexpr double kUnseenHillMetres = 200;
    if (!view.camera.orthographic || !view.showGround || view.clipToData) return false;
    const Grid<float> rough = depthsOn(scene, view, ivec2(16));
    return rough.width() > 0 &&
           std::ranges::max(rough.values()) > -kUnseenHillMetres * view.camera.pixelScale;
}

}  // namespace

GroundSection::GroundSection(const Scene& scene, const View& view)
    : colour_(view.layers.contains(Layer::Cover) ? kNoCover : kEarthSrgb) {
    constexpr int kMostCells = 256;
    if (!mayCut(scene, view)) return;
    const ivec2 cells = glm::min(view.camera.sizePixels, kMostCells);
    depthsPixels_ = depthsOn(scene, view, cells);
    cellsPerPixel_ = vec2(cells) / vec2(view.camera.sizePixels);
}

float GroundSection::shareAt(ivec2 pixel) const {
    if (depthsPixels_.width() == 0) return 0;
    const float depth = depthsPixels_.bilinear((vec2(pixel) + 0.5F) * cellsPerPixel_);
    return saturate(0.5F + depth);
}

void GroundSection::paint(Frame& frame) const {
    if (depthsPixels_.width() == 0) return;
    const auto paintOver = [this](Image& image) {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const float share = shareAt({x, y});
                if (share == 0) continue;
                const vec4 behind = image.at(x, y);
                const float alpha = glm::mix(behind.a, 255.0F, share);
                image.at(x, y) =
                    glm::round(vec4(glm::mix(vec3(behind), vec3(colour_), 255 * share / alpha), alpha));
            }
        }
    };
    for (int y = 0; y < frame.radiance.height(); ++y) {
        for (int x = 0; x < frame.radiance.width(); ++x) frame.radiance.at(x, y) *= 1 - shareAt({x, y});
    }
    paintOver(frame.image);
    for (Image& image : frame.following) paintOver(image);
}

}  // namespace verdure
