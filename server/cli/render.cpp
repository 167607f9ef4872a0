#include <fmt/core.h>

#include <set>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/output/frame_format.hpp"
#include "render/renderer.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edit_reader.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/samples.hpp"
#include "server/cli/subject.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

std::string usualExtension(const Request& request) {
    return request.layers ? "zip" : extensionOf(request.layer.value_or(Layer::Color));
}

/// Where pictures go, and in what format.
class Destination {
public:
    explicit Destination(const RenderOptions& options) : path_(options.output), extension_(options.format) {
        std::error_code ignored;
        isFolder_ = options.output.ends_with('/') || fs::is_directory(path_, ignored);
        if (extension_.empty() && !isFolder_) extension_ = path_.extension().string().erase(0, 1);
        if (!(isFolder_ && extension_.empty()) && !frameFormatNamed(extension_)) {
            throw InputError(fmt::format("{}: unknown format '{}'; use {}, as its extension or with --format",
                                         options.output, extension_, kFrameFormatNames));
        }
        if (isFolder_) return;
        if (options.inputs.size() > 1 || !options.batch.empty())
            throw InputError("several pictures need a folder: end -o with a slash");
        expectFolderFor(path_);
    }

    FrameFormat formatOf(const Request& request) const {
        return frameFormatNamed(extensionFor(request)).value();
    }

    /// Refuses a file that is one of the inputs, or that an earlier input has claimed.
    fs::path claim(const Subject& subject, const Sample& sample) {
        const std::string view = sample.name.empty() ? "" : "-" + sample.name;
        fs::path file = isFolder_
                            ? path_ / fmt::format("{}{}.{}", subject.stem, view, extensionFor(sample.request))
                            : path_;
        std::error_code ignored;
        if (fs::equivalent(file, subject.scene->file.source, ignored)) {
            throw InputError(fmt::format("{}: the output would overwrite the input", file.string()));
        }
        if (!claimed_.insert(file).second) {
            throw InputError(fmt::format("{}: two pictures have this one name", file.string()));
        }
        if (isFolder_) fs::create_directories(path_, ignored);  // A failure shows when the file is written.
        return file;
    }

private:
    std::string extensionFor(const Request& request) const {
        return extension_.empty() ? usualExtension(request) : extension_;
    }

    fs::path path_;
    std::string extension_;  ///< Empty where each picture takes its usual one.
    bool isFolder_ = false;
    std::set<fs::path> claimed_;
};

void reportStages(const Frame& frame) {
    for (const auto& [stage, time] : frame.stageMilliseconds)
        fmt::print(stderr, "  {:<24}{:>12.1f} ms\n", stage, time);
    for (const auto& [name, count] : frame.counters) fmt::print(stderr, "  {:<24}{:>12}\n", name, count);
}

/// Draws subjects one after another. The device starts with the first, so bad input is refused at once.
class Batch {
public:
    Batch(const RenderOptions& options, const Request& request)
        : options_(options),
          crs_(request.crs.value_or("")),
          destination_(options),
          samples_(options.batch.empty() ? std::vector{Sample{request, {}, request.view.value_or("")}}
                                         : readSamples(options.batch, request)) {}

    /// Every sample is checked before the first is drawn.
    void draw(Subject subject) {
        subject.scene = options_.edits.appliedTo(subject.scene, crs_);
        std::vector<std::pair<const Sample*, fs::path>> wanted;
        for (const Sample& sample : samples_) {
            resolve(subject, sample);
            fs::path file = destination_.claim(subject, sample);
            std::error_code ignored;
            if (options_.batch.empty() || !fs::exists(file, ignored))
                wanted.emplace_back(&sample, std::move(file));
        }
        if (wanted.size() < samples_.size())
            fmt::print(stderr, "{} of {} pictures exist already\n", samples_.size() - wanted.size(),
                       samples_.size());
        for (const auto& [sample, file] : wanted) write(resolve(subject, *sample), sample->request, file);
    }

private:
    struct Resolved {
        std::shared_ptr<const Scene> scene;
        View view;
    };

    Resolved resolve(const Subject& subject, const Sample& sample) const {
        try {
            return {withEdits(subject.scene, sample.edits, RequestLimits{}.edits,
                              sample.request.crs.value_or("")),
                    subject.view(requestInFormat(sample.request, destination_.formatOf(sample.request)))};
        } catch (const InputError& error) {
            if (sample.source.empty()) throw;
            throw InputError(fmt::format("{}: {}", sample.source, error.what()));
        }
    }

    void write(const Resolved& resolved, const Request& request, const fs::path& file) {
        const Frame frame = renderer().render(*resolved.scene, resolved.view);
        writeFileWhole(file, encodeFrame({*resolved.scene, resolved.view, frame, request.crs.value_or("")},
                                         destination_.formatOf(request)));
        fmt::print(stderr, "Wrote {}\n", file.string());
        if (options_.verbose) reportStages(frame);
    }

    Renderer& renderer() {
        if (renderer_) return *renderer_;
        const gl::Context& context = context_.emplace(options_.device);
        fmt::print(stderr, "Drawing on {}\n", context.device().summary());
        return renderer_.emplace(context);
    }

    const RenderOptions& options_;
    std::string crs_;
    Destination destination_;
    std::vector<Sample> samples_;
    std::optional<gl::Context> context_;
    std::optional<Renderer> renderer_;
};

/// Beside data flags, --crs is also that of files that carry none, and so may be more than a code.
void renderData(const RenderOptions& options) {
    DataFlags data = options.data;
    Arguments view = options.view;
    for (const Argument& argument : view) {
        if (argument.name == "crs") data.crs = argument.text;
        if (argument.name == "seed") data.seed = argument.text;
    }
    std::erase_if(view,
                  [](const Argument& given) { return given.name == "crs" && !Crs::fromCode(given.text); });
    Batch batch(options, parseRequest(view));
    batch.draw(subjectOfData(data));
}

}  // namespace

void render(const RenderOptions& options) {
    if (options.inputs.empty() != options.data.nameData()) {
        throw InputError("name what to render: either scenes, species and models, or data such as --dem");
    }
    if (options.inputs.empty()) return renderData(options);
    Batch batch(options, parseRequest(options.view));
    for (const std::string& input : options.inputs) batch.draw(subjectNamed(input));
}

}  // namespace verdure::cli
