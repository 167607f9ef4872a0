#pragma once

#include <functional>

#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/gl/device.hpp"
#include "render/view/view.hpp"

namespace verdure {
struct Scene;
}

namespace verdure::service {

/// It owns all that it names, since a render may outlast the request that ordered it.
struct RenderOrder {
    std::shared_ptr<const Scene> scene;
    View view;
    Deadline deadline;
};

/// A renderer with its device. It is made, used and destroyed on one thread.
class Painter {
public:
    virtual ~Painter() = default;

    virtual gl::DeviceInfo device() const = 0;
    virtual bool isLost() const = 0;
    virtual Frame render(const RenderOrder& order) = 0;
};

using OpenPainter = std::function<std::unique_ptr<Painter>()>;

/// Opens a device and draws a test frame. Throws what gl::Context does, and DeviceError for a wrong frame.
std::unique_ptr<Painter> openPainter(const gl::DeviceChoice& choice);

}  // namespace verdure::service
