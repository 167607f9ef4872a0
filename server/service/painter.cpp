#include "server/service/painter.hpp"

#include "render/renderer.hpp"
#include "render/self_test.hpp"

namespace verdure::service {
namespace {

class GlPainter : public Painter {
public:
    explicit GlPainter(const gl::DeviceChoice& choice) : context_(choice), renderer_(context_) {}

    void test() { testRenderer(renderer_, context_.device()); }

    gl::DeviceInfo device() const override { return context_.device(); }
    bool isLost() const override { return context_.isLost(); }
    Frame draw(const RenderOrder& order, const PreparedOrder& prepared) override {
        return renderer_.draw(*prepared.picture, order.deadline);
    }
    size_t hostBytes() const override { return renderer_.hostBytes(); }
    size_t hostBytesAfter(const PreparedOrder& prepared) const override {
        return renderer_.hostBytesAfter(*prepared.picture);
    }
    void release() override { renderer_.release(); }

private:
    gl::Context context_;
    Renderer renderer_;
};

PreparedOrder prepare(const RenderOrder& order, const gl::DeviceInfo& device) {
    const auto picture = prepareFor(device, *order.scene, order.view, order.deadline);
    return {picture,
            hostBytesToDraw(*picture, device),
            frameBytesOf(order.view),
            picture->pinnedBytes(),
            {order.scene->revision, order.view.camera.eye}};
}

}  // namespace

std::unique_ptr<Painter> openTestedPainter(const gl::DeviceChoice& choice) {
    auto painter = std::make_unique<GlPainter>(choice);
    painter->test();
    return painter;
}

Painters paintersOn(const std::vector<gl::DeviceChoice>& devices, int perDevice) {
    Painters painters{.prepare = prepare};
    for (const gl::DeviceChoice& device : devices)
        painters.each.emplace_back([device] { return openTestedPainter(device); });
    for (int more = 1; more < perDevice; ++more) {
        for (const gl::DeviceChoice& device : devices)
            painters.each.emplace_back([device] { return std::make_unique<GlPainter>(device); });
    }
    return painters;
}

}  // namespace verdure::service
