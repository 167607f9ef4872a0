#pragma once

#include <functional>
#include <memory>
#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/gl/device.hpp"
#include "render/view/view.hpp"
#include "server/service/recent_places.hpp"

namespace verdure {
class PreparedPicture;
struct Scene;
}  // namespace verdure

namespace verdure::service {

/// It owns all that it names, since a render may outlast the request that ordered it.
struct RenderOrder {
    std::shared_ptr<const Scene> scene;
    View view;
    Deadline deadline;
};

/// An order with all its work done that needs no device.
struct PreparedOrder {
    std::shared_ptr<const PreparedPicture> picture;
    size_t hostBytes = 0;    ///< What a painter that holds nothing needs for it: see Renderer.
    size_t frameBytes = 0;   ///< What its frame needs until it is encoded.
    size_t pinnedBytes = 0;  ///< What it keeps in the caches until it is drawn.
    Vantage vantage;
};

/// A renderer with its device. It is made, used and destroyed on one thread.
class Painter {
public:
    virtual ~Painter() = default;
    virtual gl::DeviceInfo device() const = 0;
    virtual bool isLost() const = 0;
    virtual Frame draw(const RenderOrder& order, const PreparedOrder& prepared) = 0;

    /// See Renderer for these.
    virtual size_t hostBytes() const = 0;
    virtual size_t hostBytesAfter(const PreparedOrder& prepared) const = 0;
    virtual void release() = 0;
};
using OpenPainter = std::function<std::unique_ptr<Painter>()>;

/// What a server draws with.
struct Painters {
    std::vector<OpenPainter> each;
    /// It runs on the thread of the request.
    std::function<PreparedOrder(const RenderOrder&, const gl::DeviceInfo&)> prepare;
};

/// Opens a device and tests it: see render/self_test.hpp. Throws DeviceError if it fails.
std::unique_ptr<Painter> openTestedPainter(const gl::DeviceChoice& choice);

/// The devices take turns in the list, so that a light load is spread over them. The first painter of each
/// device tests it.
Painters paintersOn(const std::vector<gl::DeviceChoice>& devices, int perDevice);

}  // namespace verdure::service
