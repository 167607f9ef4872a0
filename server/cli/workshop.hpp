#pragma once

#include "render/output/order.hpp"
#include "render/renderer.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/progress.hpp"

namespace verdure::cli {

/// The device and the progress bar of `verdure render`. The device starts only when it is needed, so bad
/// input is refused at once.
class Workshop {
public:
    explicit Workshop(const RenderOptions& options) : options_(options) {}

    void expect(size_t pictures) { total_ = pictures; }
    void openDevice();

    /// Any thread may call this, once the device is open.
    std::shared_ptr<const PreparedPicture> prepare(const Order& order) const;
    /// It lets go of the picture as soon as that is drawn.
    Frame draw(std::shared_ptr<const PreparedPicture> picture);

    size_t done() const { return done_; }
    void advance(size_t pictures);
    /// Counts pictures that an earlier run has drawn, and says so.
    void skip(size_t pictures, size_t outOf);
    void say(const std::string& line);
    void closeBar() { progress_.reset(); }

private:
    const RenderOptions& options_;
    size_t total_ = 0;
    size_t done_ = 0;
    std::optional<Progress> progress_;
    std::optional<gl::Context> context_;
    std::optional<Renderer> renderer_;
};

}  // namespace verdure::cli
