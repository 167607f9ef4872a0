// The forms in which a frame leaves: one of the picture formats, its report, or an archive of both.
#pragma once

#include "render/output/codec/animation.hpp"
#include "render/output/shot.hpp"

namespace verdure {

enum class FrameFormat : uint8_t { Png, Jpeg, Webp, Tiff, Apng, Json, Zip };
constexpr std::string_view kFrameFormatNames = "png, jpg, webp, tif, apng, json or zip";

/// From an extension without its dot, in any letter case.
std::optional<FrameFormat> frameFormatNamed(std::string_view extension);
std::string mediaType(FrameFormat format);
/// The usual extension of a layer's file.
std::string extensionOf(Layer layer);

/// Settles the layers to draw, and an animation's frames. Throws InputError for what the format cannot hold.
Request requestInFormat(Request request, FrameFormat format);

std::string encodeFrame(const Shot& shot, FrameFormat format);
/// The usual file of one of the shot's layers.
std::string encodeLayer(const Shot& shot, Layer layer);

/// The format is APNG or WebP.
std::unique_ptr<AnimationWriter> animationWriter(FrameFormat format, const AnimationShape& shape);

}  // namespace verdure
