#pragma once

#include <memory>
#include <optional>

#include "render/core/deadline.hpp"
#include "render/frame/frame.hpp"
#include "render/gl/device.hpp"
#include "render/gl/submission.hpp"
#include "render/scene/scene.hpp"
#include "render/view/view.hpp"

namespace verdure {

/// What is kept between frames. A budget changes speed, never the picture.
struct CacheBudgets {
    size_t terrainBytes = 112 << 20;
    size_t plantBytes = 64 << 20;
    size_t modelBytes = 192 << 20;
};

/// Draws views of any scene. It lives and dies on the thread where its context is current.
class Renderer {
public:
    /// By default, `submission` is what suits the context's device.
    explicit Renderer(const gl::Context& context, const CacheBudgets& budgets = {},
                      std::optional<gl::Submission> submission = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// A pure function of the scene's revision and the view. Usable again after any exception.
    Frame render(const Scene& scene, const View& view, const Deadline& deadline = {});

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace verdure
