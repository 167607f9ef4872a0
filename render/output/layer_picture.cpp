#include "render/output/layer_picture.hpp"

#include "render/geo/raster/tiff_writer.hpp"
#include "render/output/codec/picture.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {
namespace {

constexpr std::array<u8vec4, kClassNames.size()> kClassColours{{{150, 200, 255, 255},
                                                                {190, 160, 110, 255},
                                                                {30, 80, 200, 255},
                                                                {180, 220, 70, 255},
                                                                {100, 55, 25, 255},
                                                                {20, 120, 45, 255},
                                                                {70, 190, 160, 255},
                                                                {140, 140, 140, 255}}};

Image instanceColours(const Grid<uint32_t>& instances) {
    Image colours(instances.size());
    std::ranges::transform(instances.values(), colours.values().begin(),
                           [](uint32_t index) { return u8vec4(index >> 16, index >> 8, index, 255); });
    return colours;
}

/// Empty if no affine map is right to a third of a pixel at the corners.
std::optional<TiffGrid> fitIn(const Coordinates& coordinates, const View& view) {
    const Camera& camera = view.camera;
    const dvec2 half = dvec2(camera.sizePixels) / 2.0;
    const auto at = [&](double x, double y) {
        const dvec2 world = camera.unproject(half * (1.0 + dvec2(x, y)), 0);
        return coordinates.crsFromGround()(dvec2(view.surface->groundOf({world, 0})));
    };
    const glm::dmat2 turned((at(1, 0) - at(-1, 0)) / (2 * half.x), (at(0, 1) - at(0, -1)) / (2 * half.y));
    // Many programs refuse a rotated grid, however slightly.
    const glm::dmat2 upright(turned[0].x, 0, 0, turned[1].y);
    for (const glm::dmat2& perPixel : {upright, turned}) {
        const auto fits = [&](dvec2 corner) {
            return glm::length(glm::inverse(perPixel) * (at(corner.x, corner.y) - at(0, 0)) - corner * half) <
                   0.33;
        };
        if (std::ranges::all_of(std::array<dvec2, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}, fits))
            return TiffGrid{coordinates.crs(), at(0, 0) - perPixel * half, perPixel[0], perPixel[1]};
    }
    return std::nullopt;
}

/// The space in which a picture from straight above has an exact grid.
TiffGrid exactGrid(const Scene& scene, const View& view) {
    const Camera& camera = view.camera;
    if (!scene.planet)
        return {scene.ground->crs(), camera.unproject({0, 0}, 0), camera.right / camera.pixelScale,
                -camera.up / camera.pixelScale};
    const dvec2 ground = view.surface->groundOf(camera.eye);
    const dvec2 north = inWorld(*view.surface, ground, scene.ground->trueNorthAt(ground));
    const auto eastNorth = [&](dvec2 world) {
        return world * glm::dmat2(north.y, -north.x, north.x, north.y);
    };
    return {Crs::seenFromAbove(scene.ground->lonLatFromGround(ground)),
            eastNorth(camera.unproject({0, 0}, 0) - camera.eye), eastNorth(camera.right / camera.pixelScale),
            eastNorth(-camera.up / camera.pixelScale)};
}

/// In the caller's CRS, if that can hold the picture's grid.
std::optional<TiffGrid> georeferenceOf(const Shot& shot) {
    const Camera& camera = shot.view.camera;
    if (!camera.orthographic || camera.forward != dvec3(0, 0, -1)) return std::nullopt;
    return fitIn(Coordinates(shot.scene, shot.crs), shot.view).value_or(exactGrid(shot.scene, shot.view));
}

TiffPixels pixelsOf(const Frame& frame, Layer layer) {
    using enum TiffPixels::Sample;
    const Labels& labels = frame.labels;
    switch (layer) {
        case Layer::Radiance:
            return {frame.radiance.values().data(), frame.radiance.size(), 3, Float};
        case Layer::Depth:
            return {labels.depthsMetres.values().data(), labels.depthsMetres.size(), 1, Float};
        case Layer::Class:
            return {labels.classes.values().data(), labels.classes.size(), 1, Byte, kClassColours};
        case Layer::Instance:
            return {labels.instances.values().data(), labels.instances.size(), 1, Word};
        case Layer::Edit:
            return {labels.edits.values().data(), labels.edits.size(), 1, Word};
        case Layer::Normal:
            return {labels.normals.values().data(), labels.normals.size(), 3, Float};
        case Layer::Color:
        case Layer::Cover:
            break;
    }
    return {frame.image.values().data(), frame.image.size(), 4, Byte};
}

}  // namespace

std::string layerPng(const Frame& frame, Layer layer) {
    if (layer == Layer::Instance) return encodePng(instanceColours(frame.labels.instances));
    if (layer == Layer::Edit) return encodePng(instanceColours(frame.labels.edits));
    if (layer != Layer::Class) return encodePng(frame.image);
    const Grid<PixelClass>& classes = frame.labels.classes;
    return encodePalettePng(std::as_bytes(std::span(classes.values())), classes.size(), kClassColours);
}

std::string layerTiff(const Shot& shot, Layer layer) {
    return encodeTiff(pixelsOf(shot.frame, layer), georeferenceOf(shot));
}

}  // namespace verdure
