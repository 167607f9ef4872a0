#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/drafting/scene_summary.hpp"
#include "server/cli/batch_subject.hpp"
#include "server/cli/pictures.hpp"
#include "server/cli/workshop.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

std::optional<FrameFormat> formatOfFilm(const RenderOptions& options) {
    const std::string extension = fs::path(options.output).extension().string().erase(0, 1);
    return frameFormatNamed(options.format.empty() ? extension : options.format);
}

/// The lines of a batch as the frames of one animation.
class Film {
public:
    Film(const RenderOptions& options, Request common)
        : options_(options),
          framesPerSecond_(
              std::exchange(common.framesPerSecond, std::nullopt).value_or(Animation::kUsualFramesPerSecond)),
          firstSeconds_(std::exchange(common.animationSeconds, std::nullopt).value_or(0)),
          common_(std::move(common)),
          subject_(options, options.inputs.empty() ? "" : options.inputs.front(), common_.crs.value_or("")) {
        printWarnings(*subject_.plain().scene);
    }

    /// Checks every line.
    AnimationShape shape() const {
        AnimationShape shape{.frames = 0, .framesPerSecond = framesPerSecond_, .opaque = true};
        for (SampleReader reader(options_.batch, common_);
             const std::optional<Sample> sample = reader.next();) {
            const View view = orderOf(*sample, shape.frames).view;
            if (shape.frames++ == 0) shape.sizePixels = view.camera.sizePixels;
            if (!view.hasImage())
                sample->fail("an animation shows colour pictures, and this has only labels");
            if (view.camera.sizePixels != shape.sizePixels)
                sample->fail(fmt::format("every frame must be {} by {} pixels, as the first is",
                                         shape.sizePixels.x, shape.sizePixels.y));
            shape.opaque &= view.background.kind != Background::Kind::Transparent;
        }
        return shape;
    }

    /// Only the first frame is metered, so that the light does not flicker.
    void draw(size_t frames, AnimationWriter& writer) const {
        Workshop workshop(options_);
        workshop.expect(frames);
        workshop.openDevice();
        SampleReader reader(options_.batch, common_);
        std::optional<double> meteredStops;
        const auto prepare = [&](size_t index) {
            Order order = orderOf(reader.next().value(), index);
            if (meteredStops && std::exchange(order.view.meters, false))
                order.view.exposureStops += *meteredStops;
            return std::pair(order.scene, workshop.prepare(order));
        };
        const auto add = [&](std::shared_ptr<const PreparedPicture> picture) {
            const Frame frame = workshop.draw(std::move(picture));
            writer.add(frame.image);
            settleProcessMemory();
            workshop.advance(1);
            return frame.meteredStops;
        };
        meteredStops = add(prepare(0).second);
        makeAhead(
            frames - 1, [&](size_t index) { return prepare(index + 1); },
            [&](size_t /*index*/, auto& ready) { add(std::move(ready.second)); });
    }

private:
    /// The wind blows on from frame to frame, unless the line says what moment it shows.
    Order orderOf(Sample sample, size_t index) const {
        Request& request = sample.request;
        if (request.frames || request.orbitDegrees || request.framesPerSecond)
            sample.fail("each line is one frame, so it takes no frames, orbit or fps; give --fps as a flag");
        request.animationSeconds =
            request.animationSeconds.value_or(firstSeconds_ + static_cast<double>(index) / framesPerSecond_);
        return subject_.orderOf(sample, FrameFormat::Png);
    }

    const RenderOptions& options_;
    double framesPerSecond_;
    double firstSeconds_;
    Request common_;
    BatchSubject subject_;
};

}  // namespace

bool wantsFilm(const RenderOptions& options) {
    std::error_code ignored;
    const bool isFile = fs::path(options.output).has_filename() && !fs::is_directory(options.output, ignored);
    return !options.batch.empty() && options.dataset.empty() && isFile &&
           (formatOfFilm(options) == FrameFormat::Apng || formatOfFilm(options) == FrameFormat::Webp);
}

void renderFilm(const RenderOptions& options, const Request& common) {
    expectFolderFor(options.output);
    const Film film(options, common);
    const AnimationShape shape = film.shape();
    expectNoInput(options.output);
    const std::unique_ptr<AnimationWriter> writer = animationWriter(formatOfFilm(options).value(), shape);
    film.draw(shape.frames, *writer);
    writeFileWhole(options.output, writer->finish());
    fmt::print(stderr, "Wrote {}\n", options.output);
}

}  // namespace verdure::cli
