#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/core/text.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/geo/raster/picture_reader.hpp"
#include "render/output/contact_sheet.hpp"
#include "render/output/order.hpp"
#include "render/renderer.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit_reader.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/view/subject.hpp"
#include "server/cli/batch_record.hpp"
#include "server/cli/destination.hpp"
#include "server/cli/file_kinds.hpp"
#include "server/cli/named_inputs.hpp"
#include "server/cli/picture_output.hpp"
#include "server/cli/progress.hpp"
#include "server/cli/render_inputs.hpp"
#include "server/cli/samples.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

/// A job's order, and its picture if that must be drawn.
struct ReadyJob {
    Order order;
    std::shared_ptr<const PreparedPicture> picture;
};

/// One picture that is sure to be drawable.
struct Job {
    Sample sample;
    std::string name;
    fs::path file;  ///< Empty if it only goes on the contact sheet.
    bool written;   ///< By an earlier run of a batch.
    uint64_t work;
};

/// Draws subjects one after another. The device starts with the first, so bad input is refused at once.
class Run {
public:
    Run(const RenderOptions& options, const Request& request)
        : options_(options),
          request_(request),
          destination_(options),
          samples_(options.batch.empty() ? std::vector{Sample{request, {}, request.view.value_or("")}}
                                         : readSamples(options.batch, request)) {
        if (options.allViews && (request.view || !options.batch.empty()))
            throw InputError("give only one of --all-views, --view and --batch");
        if (!options.batch.empty() && !options.output.empty()) record_.emplace(options.output);
    }

    /// An input that cannot be drawn does not stop the others, but fails the run at its end.
    void drawInputs() {
        std::vector<fs::path> outputs;
        for (const std::string& input : options_.inputs)
            std::ranges::move(filesOf(input), std::back_inserter(outputs));
        expectNoneIsRead(options_, outputs);
        start(outputs.size());
        size_t skipped = 0;
        for (const std::string& input : options_.inputs) {
            const size_t doneAfter = done_ + filesOf(input).size();
            try {
                draw(subjectOfInput(input, options_.places));
            } catch (const InputError& error) {
                if (options_.inputs.size() == 1 || error.parameter() == "device") throw;
                ++skipped;
                const std::string kind = explainWrongKind(error, "input", input);
                say(fmt::format("Skipped {}: {}", input, kind.empty() ? error.what() : kind));
                if (done_ < doneAfter) advance(doneAfter - done_);
            }
        }
        finish();
        if (skipped > 0)
            throw InputError(
                fmt::format("{} of {} inputs could not be drawn", skipped, options_.inputs.size()));
    }

    void drawSubject(const Subject& subject) {
        start(samplesFor(keysOf(subject.scene->file.views)).size());
        draw(subject);
        finish();
    }

private:
    void start(size_t pictures) {
        total_ = pictures;
        if (options_.contactSheet.empty()) return;
        sheet_.emplace(pictures);
        destination_.prepare();  // The sheet may lie in the output folder.
        sheetFile_.emplace(options_.contactSheet);
    }

    /// Every sample is checked before the first is drawn.
    void draw(Subject subject) {
        for (const std::string& warning : sceneWarnings(*subject.scene)) say("Warning: " + warning);
        subject.scene = options_.edits.appliedTo(subject.scene, request_.crs.value_or(""));
        std::vector<Job> jobs = plan(subject);
        destination_.prepare();
        if (const auto written = std::ranges::count_if(jobs, &Job::written); written > 0) {
            say(fmt::format("{} of {} pictures exist already", written, jobs.size()));
            advance(written);
        }
        std::erase_if(jobs, [&](const Job& job) { return job.written && !sheet_; });
        if (std::ranges::any_of(jobs, [&](const Job& job) { return needsDrawing(job); })) openDevice();
        // The next picture is prepared while this one is drawn and written.
        makeAhead(
            jobs.size(), [&](size_t index) { return prepare(subject, jobs[index]); },
            [&](size_t index, ReadyJob& ready) {
                perform(jobs[index], std::move(ready));
                settleProcessMemory();
                if (!jobs[index].written) advance(1);
            });
    }

    void finish() {
        progress_.reset();
        if (!sheet_ || sheet_->empty()) return;
        sheetFile_->write(sheet_->picture());
        say("Wrote " + options_.contactSheet);
    }

    std::vector<fs::path> filesOf(const std::string& input) const {
        try {
            std::vector<fs::path> files;
            for (const Sample& sample :
                 samplesFor(options_.allViews ? viewsOfInput(input) : std::vector<std::string>()))
                files.push_back(destination_.fileOf(sample.nameAfter(stemOfInput(input)), sample.request));
            return files;
        } catch (const InputError&) {
            return {fs::path()};  // The fault is reported in its turn.
        }
    }

    std::vector<Sample> samplesFor(const std::vector<std::string>& savedViews) const {
        if (!options_.allViews || savedViews.empty()) return samples_;
        std::vector<Sample> samples;
        for (const std::string& view : savedViews) {
            samples.push_back({request_, {}, view, fmt::format("view '{}'", view)});
            samples.back().request.view = view;
        }
        return samples;
    }

    std::vector<Job> plan(const Subject& subject) {
        std::vector<Job> jobs;
        for (Sample& sample : samplesFor(keysOf(subject.scene->file.views))) {
            const Order order = resolve(subject, sample);
            if (!order.view.hasImage() && sheet_)
                throw InputError("a contact sheet shows colour pictures, and this has only labels");
            std::string name = sample.nameAfter(subject.stem);
            fs::path file = destination_.claim(name, sample.request);
            const uint64_t work = workOf(*order.scene, order.request, order.format);
            const bool written = record_ && !options_.overwrite && record_->isDone(work, file);
            jobs.push_back({std::move(sample), std::move(name), std::move(file), written, work});
        }
        return jobs;
    }

    Order resolve(const Subject& subject, const Sample& sample) const {
        try {
            return {subject, {sample.request, destination_.formatOf(sample.request), sample.edits}};
        } catch (const InputError& error) {
            if (sample.source.empty()) throw;
            throw InputError(fmt::format("{}: {}", sample.source, error.what()));
        }
    }

    /// A picture that was written before can go on the contact sheet from its file, if that is a plain one.
    bool needsDrawing(const Job& job) const {
        return !job.written || !isPlainPicture(destination_.formatOf(job.sample.request));
    }

    ReadyJob prepare(const Subject& subject, const Job& job) const {
        ReadyJob ready{resolve(subject, job.sample)};
        if (needsDrawing(job))
            ready.picture = prepareFor(context_->device(), *ready.order.scene, ready.order.view);
        return ready;
    }

    void perform(const Job& job, ReadyJob ready) {
        if (!ready.picture) return sheet_->add(PictureReader(job.file).image(), job.name);
        const Frame frame = renderer_->draw(*std::exchange(ready.picture, nullptr));
        if (!job.written && !job.file.empty()) {
            const std::string bytes = ready.order.encode(frame);
            writeFileWhole(job.file, bytes);
            if (record_) record_->add(job.work, bytes);
            say("Wrote " + job.file.string());
        }
        if (sheet_) sheet_->add(frame.image, job.name);
        if (!options_.verbose) return;
        for (const auto& [stage, time] : frame.stageMilliseconds)
            say(fmt::format("  {:<24}{:>12.1f} ms", stage, time));
        for (const auto& [name, count] : frame.counters) say(fmt::format("  {:<24}{:>12}", name, count));
    }

    void openDevice() {
        if (renderer_) return;
        const gl::Context& context = context_.emplace(options_.device);
        say("Drawing on " + context.device().summary());
        if (total_ > 1) progress_.emplace(total_, "pictures", done_);
        renderer_.emplace(context);
    }

    void advance(size_t pictures) {
        done_ += pictures;
        if (progress_) progress_->advance(pictures);
    }

    void say(const std::string& line) {
        if (progress_) return progress_->say(line);
        fmt::print(stderr, "{}\n", line);
    }

    const RenderOptions& options_;
    Request request_;
    Destination destination_;
    std::vector<Sample> samples_;
    std::optional<BatchRecord> record_;
    size_t total_ = 0;
    size_t done_ = 0;
    std::optional<Progress> progress_;
    std::optional<ContactSheet> sheet_;
    std::optional<PictureOutput> sheetFile_;
    std::optional<gl::Context> context_;
    std::optional<Renderer> renderer_;
};

/// The scene that `init` would write.
Subject subjectOfData(const DataFlags& data) {
    const std::string source = "the data flags";
    const SceneDraft draft = draftScene(data, source);
    for (const std::string& assumption : draft.assumptions) fmt::print(stderr, "Assumed: {}\n", assumption);
    const std::string stem = fs::path(data.firstFile()).stem();
    return subjectOf(openScene(stem.empty() ? "scene" : stem, parseSceneFile(draft.text, source, {})));
}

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
    Run(options, parseRequest(view)).drawSubject(subjectOfData(data));
}

}  // namespace

void render(const RenderOptions& options) {
    if (options.inputs.empty() != options.data.nameData()) {
        throw InputError("name what to render: either scenes, species and models, or data such as --dem");
    }
    const InputWatch watch;
    if (options.inputs.empty()) return renderData(options);
    Run(withoutSceneParts(options), parseRequest(options.view)).drawInputs();
}

}  // namespace verdure::cli
