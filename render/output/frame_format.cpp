#include "render/output/frame_format.hpp"

#include "render/core/text.hpp"
#include "render/output/apng.hpp"
#include "render/output/picture.hpp"
#include "render/request/parse.hpp"

namespace verdure {

std::optional<FrameFormat> frameFormatNamed(std::string_view extension) {
    const std::string name = lowerCase(extension);
    if (name == "png") return FrameFormat::Png;
    if (name == "jpg" || name == "jpeg") return FrameFormat::Jpeg;
    if (name == "webp") return FrameFormat::Webp;
    if (name == "apng") return FrameFormat::Apng;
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
        case FrameFormat::Apng:
            return "image/apng";
        case FrameFormat::Json:
            break;
    }
    return "application/json";
}

Request requestInFormat(Request request, FrameFormat format) {
    constexpr int kUsualFrames = 48;
    if (format == FrameFormat::Apng) {
        request.frames = request.frames.value_or(kUsualFrames);
    } else {
        refuseGroup(request, ParameterGroup::Animation, "it applies only to an animation; ask for .apng");
    }
    return request;
}

std::string encodeFrame(const Shot& shot, FrameFormat format) {
    switch (format) {
        case FrameFormat::Png:
            return encodePng(shot.frame.image);
        case FrameFormat::Jpeg:
            return encodeJpeg(shot.frame.image);
        case FrameFormat::Webp:
            return encodeWebp(shot.frame.image);
        case FrameFormat::Apng:
            return encodeApng(shot.frame.image, shot.frame.following,
                              shot.view.animation.value().framesPerSecond);
        case FrameFormat::Json:
            break;
    }
    return frameReport(shot);
}

}  // namespace verdure
