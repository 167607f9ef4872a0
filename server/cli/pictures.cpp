#include "server/cli/pictures.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/core/text.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/geo/raster/picture_reader.hpp"
#include "render/output/contact_sheet.hpp"
#include "server/cli/batch_record.hpp"
#include "server/cli/batch_subject.hpp"
#include "server/cli/destination.hpp"
#include "server/cli/file_kinds.hpp"
#include "server/cli/named_inputs.hpp"
#include "server/cli/picture_output.hpp"
#include "server/cli/render_inputs.hpp"
#include "server/cli/shard.hpp"
#include "server/cli/workshop.hpp"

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
    bool written;   ///< An earlier run of the batch has written it.
    uint64_t work;
    bool isPlain;  ///< Whether its file holds one picture and no more.
};

std::vector<Sample> samplesOf(const RenderOptions& options, const Request& request) {
    if (options.batch.empty()) return {{request, {}, request.view.value_or("")}};
    const Shard shard(options.shard);
    std::vector<Sample> samples;
    SampleReader reader(options.batch, request);
    for (size_t index = 0; const std::optional<Sample> sample = reader.next(); ++index) {
        if (shard.takes(index)) samples.push_back(*sample);
    }
    return samples;
}

/// A portrait's plant stands at the world's origin.
PortraitScale scaleOfPortrait(const Order& order) {
    const Camera& camera = order.view.camera;
    const double middleMetres = order.scene->file.plants.at(0).heightMetres.value() / 2;
    return {camera.pixelScale / (camera.orthographic ? 1 : camera.project({0, 0, middleMetres}).z),
            camera.project(dvec3(0)).y};
}

/// Draws subjects one after another.
class Run {
public:
    Run(const RenderOptions& options, const Request& request)
        : options_(options),
          request_(request),
          destination_(options),
          samples_(samplesOf(options, request)),
          workshop_(options) {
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
            const size_t doneAfter = workshop_.done() + filesOf(input).size();
            try {
                draw({options_, input, request_.crs.value_or("")});
            } catch (const InputError& error) {
                if (options_.inputs.size() == 1 || error.parameter() == "device") throw;
                ++skipped;
                const std::string kind = explainWrongKind(error, "input", input);
                workshop_.say(fmt::format("Skipped {}: {}", input, kind.empty() ? error.what() : kind));
                if (workshop_.done() < doneAfter) workshop_.advance(doneAfter - workshop_.done());
            }
        }
        finish();
        if (skipped > 0)
            throw InputError(
                fmt::format("{} of {} inputs could not be drawn", skipped, options_.inputs.size()));
    }

    void drawData() {
        const BatchSubject subject(options_, "", request_.crs.value_or(""));
        start(samplesFor(keysOf(subject.plain().scene->file.views)).size());
        draw(subject);
        finish();
    }

private:
    void start(size_t pictures) {
        workshop_.expect(pictures);
        if (options_.contactSheet.empty()) return;
        sheet_.emplace(pictures);
        destination_.prepare();  // The sheet may lie in the output folder.
        sheetFile_.emplace(options_.contactSheet);
    }

    /// Every sample is checked before the first is drawn.
    void draw(const BatchSubject& subject) {
        for (const std::string& warning : sceneWarnings(*subject.plain().scene))
            workshop_.say("Warning: " + warning);
        if (options_.commonScale && !subject.plain().isPortrait())
            throw InputError("--common-scale is for species and models, and this is a scene");
        std::vector<Job> jobs = plan(subject);
        destination_.prepare();
        workshop_.skip(std::ranges::count_if(jobs, &Job::written), jobs.size());
        std::erase_if(jobs, [&](const Job& job) { return job.written && !sheet_; });
        if (std::ranges::any_of(jobs, needsDrawing)) workshop_.openDevice();
        // The next picture is prepared while this one is drawn and written.
        makeAhead(
            jobs.size(), [&](size_t index) { return prepare(subject, jobs[index]); },
            [&](size_t index, ReadyJob& ready) {
                perform(jobs[index], std::move(ready));
                settleProcessMemory();
                if (!jobs[index].written) workshop_.advance(1);
            });
    }

    void finish() {
        workshop_.closeBar();
        if (!sheet_ || sheet_->empty()) return;
        sheetFile_->write(sheet_->picture());
        workshop_.say("Wrote " + options_.contactSheet);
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

    std::vector<Job> plan(const BatchSubject& subject) {
        std::vector<Job> jobs;
        for (Sample& sample : samplesFor(keysOf(subject.plain().scene->file.views))) {
            const Order order = resolve(subject, sample);
            if (!order.view.hasImage() && sheet_)
                throw InputError("a contact sheet shows colour pictures, and this has only labels");
            std::string name = sample.nameAfter(subject.plain().stem);
            fs::path file = destination_.claim(name, sample.request);
            const uint64_t work = workOf(*order.scene, order.request, order.format);
            const bool written = record_ && !options_.overwrite && record_->isDone(work, file);
            jobs.push_back({std::move(sample), std::move(name), std::move(file), written, work,
                            isPlainPicture(order.format) && !order.view.animation});
        }
        return jobs;
    }

    Order resolve(const BatchSubject& subject, const Sample& sample) const {
        return subject.orderOf(sample, destination_.formatOf(sample.request));
    }

    /// A picture that was written before can go on the contact sheet from its file, if that is plain.
    static bool needsDrawing(const Job& job) { return !job.written || !job.isPlain; }

    ReadyJob prepare(const BatchSubject& subject, const Job& job) const {
        ReadyJob ready{resolve(subject, job.sample)};
        if (needsDrawing(job)) ready.picture = workshop_.prepare(ready.order);
        return ready;
    }

    void perform(const Job& job, ReadyJob ready) {
        const Frame frame =
            ready.picture ? workshop_.draw(std::move(ready.picture)) : Frame{PictureReader(job.file).image()};
        if (!job.written && !job.file.empty()) {
            const std::string bytes = ready.order.encode(frame);
            writeFileWhole(job.file, bytes);
            if (record_) record_->add(job.work, bytes);
            workshop_.say("Wrote " + job.file.string());
        }
        if (sheet_)
            sheet_->add(frame.image, job.name,
                        options_.commonScale ? std::optional(scaleOfPortrait(ready.order)) : std::nullopt);
    }

    const RenderOptions& options_;
    Request request_;
    Destination destination_;
    std::vector<Sample> samples_;
    std::optional<BatchRecord> record_;
    std::optional<ContactSheet> sheet_;
    std::optional<PictureOutput> sheetFile_;
    Workshop workshop_;
};

}  // namespace

void renderPictures(const RenderOptions& options, const Request& common) {
    Run run(options, common);
    options.inputs.empty() ? run.drawData() : run.drawInputs();
}

}  // namespace verdure::cli
