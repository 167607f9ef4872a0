#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>
#include <stdexcept>

#include "render/output/codec/animation.hpp"
#include "render/output/codec/picture.hpp"

namespace verdure {
namespace {

void expectEncoded(bool succeeded) {
    if (!succeeded) throw std::runtime_error("cannot encode the animation as WebP");
}

class WebpAnimationWriter final : public AnimationWriter {
public:
    explicit WebpAnimationWriter(const AnimationShape& shape) : framesPerSecond_(shape.framesPerSecond) {
        expectFitsWebp(shape.sizePixels);
        WebPAnimEncoderOptions options;
        expectEncoded(WebPAnimEncoderOptionsInit(&options) != 0 && WebPConfigInit(&config_) != 0);
        // Every frame is whole. Patches over the frame before would leave ghosts of leaves that have moved.
        options.kmax = 1;
        config_.quality = kLossyQuality;
        encoder_.reset(WebPAnimEncoderNew(shape.sizePixels.x, shape.sizePixels.y, &options));
        expectEncoded(encoder_ != nullptr);
    }

    void add(const Image& frame) override {
        WebPPicture picture;
        expectEncoded(WebPPictureInit(&picture) != 0);
        const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, &WebPPictureFree);
        picture.use_argb = 1;
        picture.width = frame.width();
        picture.height = frame.height();
        expectEncoded(WebPPictureImportRGBA(&picture, &frame.at(0, 0).r, 4 * frame.width()) != 0);
        addAtNextTime(&picture);
    }

    std::string finish() override {
        addAtNextTime(nullptr);  // This says how long the last frame lasts.
        WebPData data{};
        const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, &WebPDataClear);
        expectEncoded(WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
        return {reinterpret_cast<const char*>(data.bytes), data.size};
    }

private:
    void addAtNextTime(WebPPicture* picture) {
        const auto milliseconds = static_cast<int>(std::lround(1000 * frames_++ / framesPerSecond_));
        expectEncoded(WebPAnimEncoderAdd(encoder_.get(), picture, milliseconds, &config_) != 0);
    }

    double framesPerSecond_;
    int frames_ = 0;
    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{nullptr,
                                                                                &WebPAnimEncoderDelete};
};

}  // namespace

std::unique_ptr<AnimationWriter> webpAnimationWriter(const AnimationShape& shape) {
    return std::make_unique<WebpAnimationWriter>(shape);
}

}  // namespace verdure
