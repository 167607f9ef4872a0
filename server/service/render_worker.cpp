#include "server/service/render_worker.hpp"

#include "server/service/stopwatch.hpp"

namespace verdure::service {

RenderWorker::RenderWorker(const gl::DeviceChoice& choice, size_t queueCapacity)
    : queue_(queueCapacity), device_(queue_.run([&] { return std::make_unique<Device>(choice); })) {}

RenderWorker::~RenderWorker() {
    queue_.submit([this] { device_.reset(); }).wait();
}

Frame RenderWorker::render(const Scene& scene, const View& view, const Deadline& deadline) {
    const Stopwatch sinceQueued;
    return queue_.run([&] {
        const double queueMilliseconds = sinceQueued.milliseconds();
        deadline.check();
        Frame frame = device_->renderer.render(scene, view, deadline);
        frame.stageMilliseconds["queue"] = queueMilliseconds;
        return frame;
    });
}

}  // namespace verdure::service
