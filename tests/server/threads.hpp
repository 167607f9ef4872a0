// For tests that hold threads at known places, and so depend on no timing.
#pragma once

#include <future>
#include <semaphore>

#include "server/service/painter.hpp"

namespace verdure::test {

template <typename Job>
auto apart(Job job) {
    return std::async(std::launch::async, std::move(job));
}

template <typename Predicate>
void until(Predicate holds) {
    while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

inline Deadline endedBy(const std::stop_source& source) {
    return {.abandoned = source.get_token()};
}

/// Stands for a device that draws only when it is let, and that heeds no deadline.
struct Easel {
    std::counting_semaphore<> permits{0};
    std::atomic<int> begun = 0;
    std::atomic<bool> lost = false;
    std::atomic<size_t> heldBytes = 0;
    std::string renderer = "easel";
    bool isGpu = false;

    service::OpenPainter painter() {
        return [this] { return std::make_unique<Painter>(*this); };
    }

    struct Painter : service::Painter {
        explicit Painter(Easel& owner) : easel(owner) {}
        gl::DeviceInfo device() const override {
            return {.software = !easel.isGpu, .renderer = easel.renderer};
        }
        bool isLost() const override { return easel.lost; }
        size_t hostBytes() const override { return easel.heldBytes; }
        size_t hostBytesAfter(const service::PreparedOrder& prepared) const override {
            return std::max<size_t>(easel.heldBytes, prepared.hostBytes);
        }
        void release() override { easel.heldBytes = 0; }
        Frame draw(const service::RenderOrder& order, const service::PreparedOrder& prepared) override {
            easel.heldBytes = hostBytesAfter(prepared);
            const uint64_t turn = ++easel.begun;
            until([this] { return easel.permits.try_acquire(); });
            if (order.view.seed == 0) throw DeviceError("broken");
            return {.counters = {{"seed", order.view.seed}, {"turn", turn}}};
        }
        Easel& easel;
    };
};

/// An order needs a mebibyte of a painter for each pixel of its width. Its seed stands for its scene.
inline service::Painters paintersOf(std::vector<service::OpenPainter> each) {
    return {std::move(each), [](const service::RenderOrder& order, const gl::DeviceInfo&) {
                const Camera& camera = order.view.camera;
                return service::PreparedOrder{.hostBytes = static_cast<size_t>(camera.sizePixels.x) << 20,
                                              .vantage = {order.view.seed, camera.eye}};
            }};
}

}  // namespace verdure::test
