#pragma once

#include <memory>
#include "render/frame/prepared_picture.hpp"
#include "render/gl/device.hpp"
#include "render/tasks/drawing_policy.hpp"

namespace verdure {

/// Draws pictures of any scene. It only uploads and draws: a PreparedPicture has done all the rest. It lives
/// and dies on the thread where its context is current.
class Renderer {
public:
    /// By default, `policy` is the one that suits the context's device.
    explicit Renderer(const gl::Context& context, const std::optional<DrawingPolicy>& policy = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The frame is a pure function of the scene's revision and the view. The renderer can be used again
    /// after any exception.
    Frame draw(const PreparedPicture& picture, const Deadline& deadline = {});

    /// A device that is really the CPU keeps its tiles, models and targets in the host's memory. These say
    /// how much it holds now, and about how much it would after drawing a picture. They are 0 for a GPU.
    size_t hostBytes() const;
    size_t hostBytesAfter(const PreparedPicture& picture) const;
    /// Lets go of all that it holds on the device but its programs.
    void release();

    /// Links every program, and throws DeviceError if the driver refuses one. Returns the shader files.
    std::vector<std::string> linkEveryProgram();

private:
    /// Draws all that the view's own camera sees.
    Frame drawFromOnePlace(const PreparedPicture& picture, const Deadline& deadline);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// About how much of the host's memory a renderer that holds nothing needs for a picture.
size_t hostBytesToDraw(const PreparedPicture& picture, const gl::DeviceInfo& device);

/// Prepares a picture in the pieces that suit a device. Any thread may call it. Throws InputError if drawing
/// the picture would exceed the process's memory, and DeadlineError.
std::shared_ptr<const PreparedPicture> prepareFor(const gl::DeviceInfo& device, const Scene& scene,
                                                  const View& view, const Deadline& deadline = {});

}  // namespace verdure
