#pragma once

#include <memory>
#include <string>

#include "render/core/image.hpp"

namespace verdure {

/// An endless loop of frames of one size.
struct AnimationShape {
    ivec2 sizePixels;
    size_t frames;
    double framesPerSecond;  ///< From 1 to 60.
    bool opaque;             ///< Whether every frame is.
};

/// Encodes each frame as it comes, so that a long animation need not be held as pixels.
class AnimationWriter {
public:
    virtual ~AnimationWriter() = default;
    virtual void add(const Image& frame) = 0;
    /// Call this once, after the last frame.
    virtual std::string finish() = 0;
};

/// A reader of plain PNG sees the first frame.
std::unique_ptr<AnimationWriter> apngWriter(const AnimationShape& shape);
/// Equal frames in a row become one that lasts longer.
std::unique_ptr<AnimationWriter> webpAnimationWriter(const AnimationShape& shape);

}  // namespace verdure
