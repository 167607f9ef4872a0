#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/environment/conditions.hpp"
#include "render/geo/area.hpp"
#include "render/geo/surface.hpp"
#include "render/request/request.hpp"
#include "render/view/camera.hpp"

namespace verdure {

struct Animation {
    static constexpr double kUsualFramesPerSecond = 12;

    int frames;
    double framesPerSecond;
};

/// The lens of a panorama or a fisheye. See panorama.hpp.
struct Panorama {
    /// Neighbouring faces overlap by this much, for the filter to read.
    static constexpr int kMarginPixels = 4;

    Projection projection;
    dvec2 fieldRadians;     ///< Across and down the picture, or a fisheye's circle.
    dvec2 pixelsPerRadian;  ///< In the middle of the picture.
    std::vector<Camera> faces;
};

/// A request resolved against a scene: with that scene, all that decides a picture.
struct View {
    std::shared_ptr<const Surface> surface;
    Camera camera;
    Sun sun;
    dvec2 focus{0};  ///< Where the camera looks, in the ground space.
    gpu::Calendar calendar{};
    Season season{};  ///< This and the snow are those of the focus.
    gpu::SnowCover snow{};
    bool hasClimateZones = false;  ///< Whether they differ from place to place.
    Wind wind;
    Weather weather;
    double exposureStops = 0;
    bool meters = false;  ///< The exposure follows what is in the picture, and not only the sun and sky.
    Quality quality = Quality::Standard;
    std::set<Layer> layers{Layer::Color};  ///< Cover never comes with Color or Radiance.
    Background background;
    uint32_t seed = 1;                ///< Of generated plants, clouds and gusts.
    bool measuresAlteration = false;  ///< Whether its report says how much of the land edits have opened.
    std::vector<Area> landform;       ///< The land that counts for that. If it is empty, all land does.
    bool showsDataEdge = false;
    bool clipToData = false;  ///< For map tiles: transparent where the scene has no data.
    bool showGround = true;   ///< False for a plant's portrait on a plain background.
    std::optional<Animation> animation;
    /// If the animation's camera moves, each frame after the first is a still of its own.
    std::vector<View> turntable;
    /// An orthographic camera may stand far back only to clear the hills. That much of its way has no haze.
    double airlessMetres = 0;
    /// If there is one, `camera` gives only the pose, the size and the scale, and it cannot project.
    std::optional<Panorama> panorama;

    /// Whether so much of the globe is in sight that the sun stands at different heights over it.
    bool isAloft() const {
        constexpr double kAloftMetres = 9000;
        const double drop = surface->curvature() * square(camera.sizePixels.x / camera.pixelScale) / 2;
        return surface->curvature() > 0 && camera.eye.z + (camera.orthographic ? drop : 0) > kAloftMetres;
    }
    /// For a frame of the animation, counted from 0.
    Wind windAt(size_t frame) const {
        Wind later = wind;
        if (animation) later.timeSeconds += static_cast<double>(frame) / animation->framesPerSecond;
        return later;
    }

    bool isShaded() const { return !isLabel(*layers.begin()); }
    bool hasImage() const { return *layers.begin() <= Layer::Cover; }
    bool isLabelled() const { return isLabel(*layers.rbegin()); }
};

}  // namespace verdure
