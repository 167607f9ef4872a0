#include "server/cli/workshop.hpp"

#include <fmt/core.h>

namespace verdure::cli {

void Workshop::openDevice() {
    if (renderer_) return;
    const gl::Context& context = context_.emplace(options_.device);
    say("Drawing on " + context.device().summary());
    if (total_ > 1) progress_.emplace(total_, "pictures", done_);
    renderer_.emplace(context);
}

std::shared_ptr<const PreparedPicture> Workshop::prepare(const Order& order) const {
    return prepareFor(context_.value().device(), *order.scene, order.view);
}

Frame Workshop::draw(std::shared_ptr<const PreparedPicture> picture) {
    Frame frame = renderer_.value().draw(*picture);
    picture.reset();
    if (!options_.verbose) return frame;
    for (const auto& [stage, time] : frame.stageMilliseconds)
        say(fmt::format("  {:<24}{:>12.1f} ms", stage, time));
    for (const auto& [name, count] : frame.counters) say(fmt::format("  {:<24}{:>12}", name, count));
    return frame;
}

void Workshop::advance(size_t pictures) {
    done_ += pictures;
    if (progress_) progress_->advance(pictures);
}

void Workshop::skip(size_t pictures, size_t outOf) {
    if (pictures == 0) return;
    say(fmt::format("{} of {} pictures exist already", pictures, outOf));
    advance(pictures);
}

void Workshop::say(const std::string& line) {
    if (progress_) return progress_->say(line);
    fmt::print(stderr, "{}\n", line);
}

}  // namespace verdure::cli
