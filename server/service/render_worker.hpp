#pragma once

#include "render/renderer.hpp"
#include "server/service/job_queue.hpp"

namespace verdure::service {

/// A renderer on a thread of its own, which is the only one that touches OpenGL.
class RenderWorker {
public:
    /// Throws what gl::Context does.
    RenderWorker(const gl::DeviceChoice& choice, size_t queueCapacity);
    /// No render may be waiting.
    ~RenderWorker();
    RenderWorker(const RenderWorker&) = delete;
    RenderWorker& operator=(const RenderWorker&) = delete;

    const gl::DeviceInfo& device() const { return device_->context.device(); }
    size_t waiting() const { return queue_.waiting(); }

    /// For any thread. Throws OverloadError if the queue is full, and DeadlineError if time runs out in
    /// it or after it. The wait is the frame's stage "queue".
    Frame render(const Scene& scene, const View& view, const Deadline& deadline);

private:
    struct Device {
        explicit Device(const gl::DeviceChoice& choice) : context(choice), renderer(context) {}
        gl::Context context;
        Renderer renderer;
    };

    JobQueue queue_;
    std::unique_ptr<Device> device_;  ///< Made, used and destroyed by jobs.
};

}  // namespace verdure::service
