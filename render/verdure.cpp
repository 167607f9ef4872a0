#include "render/verdure.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/process_memory.hpp"
#include "render/core/text.hpp"
#include "render/output/order.hpp"
#include "render/renderer.hpp"

namespace verdure::v1 {
namespace {

/// InputError is no part of the public interface.
template <typename Work>
auto withStandardErrors(Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw std::invalid_argument(error.what());
    }
}

Order orderOf(const Subject& subject, const Parameters& parameters, FrameFormat format) {
    Arguments arguments;
    for (const auto& [name, text] : parameters) arguments.push_back({name, text});
    return {subject, Wish::parse(arguments, format)};
}

}  // namespace

void limitMemory(std::size_t bytes) {
    withStandardErrors([&] { budgetProcessMemory(bytes, 1); });
}

struct Scene::Data {
    Subject subject;
};

Scene::Scene(const std::string& input)
    : data_(withStandardErrors([&] { return std::make_shared<const Data>(Data{subjectNamed(input)}); })) {}

class Renderer::Device {
public:
    explicit Device(const std::string& name) : context_({.device = name}), renderer_(context_) {
        ofThisThread = this;
    }
    ~Device() {
        if (ofThisThread == this) ofThisThread = nullptr;
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    Frame render(const Order& order) {
        if (ofThisThread != this) throw std::logic_error("a Renderer draws only on the thread that made it");
        return renderer_.draw(*prepareFor(context_.device(), *order.scene, order.view));
    }

    static inline thread_local const Device* ofThisThread = nullptr;

private:
    gl::Context context_;
    verdure::Renderer renderer_;
};

Renderer::Renderer(const std::string& device) {
    if (Device::ofThisThread != nullptr) throw std::logic_error("this thread has a Renderer already");
    device_ = withStandardErrors([&] { return std::make_unique<Device>(device); });
}

Renderer::~Renderer() = default;

Picture Renderer::draw(const Scene& scene, const Parameters& view) {
    return withStandardErrors([&] {
        const Order order =
            orderOf(scene.data_->subject, view, FrameFormat::Tiff);  // It takes any one layer.
        if (!order.view.hasImage()) Argument{"layer"}.fail("a Picture holds only colours; use encode");
        const Image image = device_->render(order).image;
        const uint8_t* bytes = &image.at(0, 0).r;
        return Picture{image.width(), image.height(), {bytes, bytes + image.bytes()}};
    });
}

std::string Renderer::encode(const Scene& scene, const Parameters& view, const std::string& format) {
    return withStandardErrors([&] {
        const std::optional<FrameFormat> known = frameFormatNamed(format);
        if (!known)
            throw InputError(fmt::format("unknown format '{}'; use {}", excerpt(format), kFrameFormatNames));
        const Order order = orderOf(scene.data_->subject, view, *known);
        return order.encode(device_->render(order));
    });
}

}  // namespace verdure::v1
