#include "render/output/frame_format.hpp"

#include "render/core/text.hpp"
#include "render/output/picture.hpp"

namespace verdure {

std::optional<FrameFormat> frameFormatNamed(std::string_view extension) {
    const std::string name = lowerCase(extension);
    if (name == "png") return FrameFormat::Png;
    if (name == "jpg" || name == "jpeg") return FrameFormat::Jpeg;
    if (name == "webp") return FrameFormat::Webp;
    if (name == "json") return FrameFormat::Json;
    return std::nullopt;
}

std::string mediaType(FrameFormat format) {
    switch (format) {
        case FrameFormat::Png:
            return "image/png";
        case FrameFormat::Jpeg:
            return "image/jpeg";
        case FrameFormat::Webp:
            return "image/webp";
        case FrameFormat::Json:
            break;
    }
    return "application/json";
}

std::string encodeFrame(const Shot& shot, FrameFormat format) {
    switch (format) {
        case FrameFormat::Png:
            return encodePng(shot.frame.image);
        case FrameFormat::Jpeg:
            return encodeJpeg(shot.frame.image);
        case FrameFormat::Webp:
            return encodeWebp(shot.frame.image);
        case FrameFormat::Json:
            break;
    }
    return frameReport(shot);
}

}  // namespace verdure
