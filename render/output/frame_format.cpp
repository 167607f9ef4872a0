#include "render/output/frame_format.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/text.hpp"
#include "render/output/codec/picture.hpp"
#include "render/output/codec/png_chunks.hpp"
#include "render/output/codec/zip.hpp"
#include "render/output/frame_report.hpp"
#include "render/output/layer_picture.hpp"
#include "render/output/photo_sphere.hpp"
#include "render/request/parse.hpp"

namespace verdure {
namespace {

struct Naming {
    FrameFormat format;
    std::string_view extension;
    std::string_view mediaType;
};
constexpr std::array<Naming, 9> kNamings{{{FrameFormat::Png, "png", "image/png"},
                                          {FrameFormat::Jpeg, "jpg", "image/jpeg"},
                                          {FrameFormat::Jpeg, "jpeg", "image/jpeg"},
                                          {FrameFormat::Webp, "webp", "image/webp"},
                                          {FrameFormat::Tiff, "tif", "image/tiff"},
                                          {FrameFormat::Tiff, "tiff", "image/tiff"},
                                          {FrameFormat::Apng, "apng", "image/apng"},
                                          {FrameFormat::Json, "json", "application/json"},
                                          {FrameFormat::Zip, "zip", "application/zip"}}};

bool needsFloats(Layer layer) {
    return layer == Layer::Radiance || layer == Layer::Depth || layer == Layer::Normal;
}

void checkHolds(FrameFormat format, Layer layer) {
    if (format == FrameFormat::Tiff ||
        (!needsFloats(layer) && (format == FrameFormat::Png || !isLabel(layer))))
        return;
    Argument{"layer"}.fail(
        fmt::format("this format cannot hold {} exactly; ask for .{}", nameOf(layer), extensionOf(layer)));
}

/// An archive always has instances, since its report lists them.
std::set<Layer> layersOfArchive(const Request& request) {
    using enum Layer;
    if (request.layer && request.layers) Argument{"layer"}.fail("give layer or layers, not both");
    std::set<Layer> layers = request.layers.value_or(request.layer ? std::set{*request.layer}
                                                                   : std::set{Color, Depth, Class, Normal});
    if (layers.contains(Cover) && (layers.contains(Color) || layers.contains(Radiance)))
        Argument{"layers"}.fail("cover takes a render of its own; ask for it apart from color and radiance");
    layers.insert(Instance);
    return layers;
}

/// Of the scene, only the credits are recorded: its name, its files' times, and whether its edits were saved
/// or sent would change the bytes of equal pictures.
std::string withRecord(std::string png, const Shot& shot, Layer layer) {
    if (shot.request == nullptr) return png;
    Request request = *shot.request;
    if (request.crs == shot.scene.crs.name()) request.crs.reset();
    request.layers.reset();
    request.layer = layer == Layer::Color ? std::nullopt : std::optional(layer);
    addPngText(
        png, "Request",
        requestJson(request).dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace));
    addPngText(png, "Software", "Verdure " VERDURE_VERSION);
    if (const std::string& credits = shot.scene.file.attribution; !credits.empty())
        addPngUnicodeText(png, "Copyright", credits);
    return png;
}

std::string recordedPng(const Shot& shot, Layer layer) {
    return withRecord(layerPng(shot.frame, layer), shot, layer);
}

std::string archiveOf(const Shot& shot) {
    std::map<std::string, std::string> files{{"render.json", frameReport(shot)}};
    for (const Layer layer : shot.view.layers)
        files[fmt::format("{}.{}", nameOf(layer), extensionOf(layer))] = encodeLayer(shot, layer);
    return encodeZip(files);
}

std::string animationOf(const Shot& shot, FrameFormat format) {
    const Frame& frame = shot.frame;
    const auto writer = animationWriter(
        format, {frame.image.size(), 1 + frame.following.size(), shot.view.animation.value().framesPerSecond,
                 isOpaque(frame.image) && std::ranges::all_of(frame.following, isOpaque)});
    writer->add(frame.image);
    for (const Image& image : frame.following) writer->add(image);
    return writer->finish();
}

}  // namespace

std::optional<FrameFormat> frameFormatNamed(std::string_view extension) {
    const auto* found = std::ranges::find(kNamings, lowerCase(extension), &Naming::extension);
    return found == kNamings.end() ? std::nullopt : std::optional(found->format);
}

std::string mediaType(FrameFormat format) {
    return std::string(std::ranges::find(kNamings, format, &Naming::format)->mediaType);
}

std::string extensionOf(Layer layer) {
    return needsFloats(layer) ? "tif" : "png";
}

Request requestInFormat(Request request, FrameFormat format) {
    constexpr int kUsualFrames = 48;
    const bool moves = request.frames || request.framesPerSecond || request.orbitDegrees;
    if (format == FrameFormat::Apng || (format == FrameFormat::Webp && moves)) {
        request.frames = request.frames.value_or(kUsualFrames);
    } else {
        refuseGroup(request, ParameterGroup::Animation,
                    "it applies only to an animation; ask for .apng or .webp");
    }
    if (format == FrameFormat::Zip) {
        request.layers = layersOfArchive(request);
    } else if (request.layers) {
        Argument{"layers"}.fail("it applies only to an archive; ask for .zip, or give one layer");
    } else if (format == FrameFormat::Json) {
        request.layers = {Layer::Instance};
    } else {
        checkHolds(format, request.layer.value_or(Layer::Color));
    }
    return request;
}

std::string encodeFrame(const Shot& shot, FrameFormat format) {
    const Layer layer = *shot.view.layers.begin();
    switch (format) {
        case FrameFormat::Png:
            return recordedPng(shot, layer);
        case FrameFormat::Jpeg:
            return encodeJpeg(shot.frame.image, photoSphereXmp(shot));
        case FrameFormat::Webp:
            return shot.view.animation ? animationOf(shot, format) : encodeWebp(shot.frame.image);
        case FrameFormat::Tiff:
            return layerTiff(shot, layer);
        case FrameFormat::Apng:
            return withRecord(animationOf(shot, format), shot, layer);
        case FrameFormat::Zip:
            return archiveOf(shot);
        case FrameFormat::Json:
            break;
    }
    return frameReport(shot);
}

std::string encodeLayer(const Shot& shot, Layer layer) {
    return needsFloats(layer) ? layerTiff(shot, layer) : recordedPng(shot, layer);
}

std::unique_ptr<AnimationWriter> animationWriter(FrameFormat format, const AnimationShape& shape) {
    return format == FrameFormat::Webp ? webpAnimationWriter(shape) : apngWriter(shape);
}

}  // namespace verdure
