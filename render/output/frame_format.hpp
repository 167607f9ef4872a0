// The forms in which a frame leaves: one of the picture formats, or its report.
#pragma once

#include "render/output/frame_report.hpp"

namespace verdure {

enum class FrameFormat : uint8_t { Png, Jpeg, Webp, Apng, Json };

/// From an extension without its dot, in any letter case.
std::optional<FrameFormat> frameFormatNamed(std::string_view extension);
std::string mediaType(FrameFormat format);

/// An animation gets its usual number of frames if it has none. Any other format refuses them.
Request requestInFormat(Request request, FrameFormat format);

std::string encodeFrame(const Shot& shot, FrameFormat format);

}  // namespace verdure
