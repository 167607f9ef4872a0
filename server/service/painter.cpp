#include "server/service/painter.hpp"

#include <algorithm>

#include "render/renderer.hpp"
#include "render/view/portrait.hpp"

namespace verdure::service {
namespace {

class GlPainter : public Painter {
public:
    explicit GlPainter(const gl::DeviceChoice& choice) : context_(choice), renderer_(context_) {
        drawTestFrame();
    }

    gl::DeviceInfo device() const override { return context_.device(); }
    bool isLost() const override { return context_.isLost(); }
    Frame render(const RenderOrder& order) override {
        return renderer_.render(*order.scene, order.view, order.deadline);
    }

private:
    void drawTestFrame() {
        const Portrait portrait("fern");  // The green plant that is quickest to bake.
        const View view = portrait.view({.widthPixels = 64,
                                         .heightPixels = 64,
                                         .quality = Quality::Draft,
                                         .background = Background{Background::Kind::Transparent}});
        const Image image = renderer_.render(portrait.scene(), view).image;
        const auto isGreen = [](u8vec4 pixel) { return pixel.a > 0 && pixel.g > pixel.b; };
        if (image.at(0, 0).a != 0 || std::ranges::none_of(image.values(), isGreen)) {
            throw DeviceError(
                "the test frame does not show its plant; update the driver, or use --device cpu");
        }
    }

    gl::Context context_;
    Renderer renderer_;
};

}  // namespace

std::unique_ptr<Painter> openPainter(const gl::DeviceChoice& choice) {
    return std::make_unique<GlPainter>(choice);
}

}  // namespace verdure::service
