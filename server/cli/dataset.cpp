#include <fmt/core.h>

#include <unordered_set>

#include "render/core/durable_file.hpp"
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/input_files.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "server/cli/dataset_plan.hpp"
#include "server/cli/pictures.hpp"
#include "server/cli/shard.hpp"
#include "server/cli/workshop.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

/// One line of the batch on its way through a run.
struct DatasetStep {
    std::string name;
    std::optional<DatasetPicture> picture;  ///< It is empty unless this run draws it.
    std::shared_ptr<const PreparedPicture> prepared;
};

/// Goes through the batch twice: to check it, and then to draw what is missing. A shard stops at that. A
/// whole run also hands each picture's annotations to the writers, whoever drew it.
class DatasetRun {
public:
    DatasetRun(const RenderOptions& options, const Request& common)
        : options_(options),
          common_(common),
          shard_(options.shard),
          plan_(options, common),
          workshop_(options) {}

    void run() {
        check();
        const fs::path& folder = madeFolder(plan_.folder().path());
        const LockFile lock(folder / ".drawing", shard_.isGiven() ? LockFile::Sharing::WithOthersWhoShare
                                                                  : LockFile::Sharing::Alone);
        expectNothingIsLost();
        const size_t own = shard_.shareOf(isWanted_.size());
        const size_t wanted = std::ranges::count(isWanted_, true);
        workshop_.expect(own);
        workshop_.skip(own - wanted, own);
        if (wanted > 0) startDrawing();
        for (const DatasetFormat& format : plan_.formats()) {
            if (!shard_.isGiven()) writers_.push_back(format.open(folder, plan_.scene()));
        }
        drawAndGather();
        for (const auto& writer : writers_) writer->finish();
        workshop_.closeBar();
        if (!shard_.isGiven()) warnOfOtherPictures();
        workshop_.say(
            shard_.isGiven()
                ? "This part is drawn. Once all are, the same command without --shard gathers the annotations"
                : "Wrote " + options_.output);
    }

private:
    void check() {
        std::unordered_set<uint64_t> names;
        bool isOneWood = true;
        for (SampleReader reader(options_.batch, common_);
             const std::optional<Sample> sample = reader.next();) {
            if (!names.insert(hashBytes(sample->name)).second)
                sample->fail("two pictures have this one name");
            isWanted_.push_back(false);
            if (!shard_.takes(isWanted_.size() - 1)) continue;
            const DatasetPicture picture = plan_.pictureOf(*sample);
            for (const Layer layer : picture.files) expectNoInput(plan_.folder().fileOf(picture.name, layer));
            isWanted_.back() = options_.overwrite || !plan_.folder().holds(picture.name, picture.work);
            isOneWood = isOneWood && (!plan_.reference() || plan_.matchesReference(picture));
        }
        if (!isOneWood)
            workshop_.say(
                "Warning: the lines differ in their trees or their light, so no reconstruction can fit them "
                "all; "
                "'verdure views --kind orbit' writes views that agree");
    }

    bool isAskedFor(const DatasetFormat& format) const {
        return std::ranges::count(plan_.formats(), format.name, &DatasetFormat::name) > 0;
    }

    /// The folder may hold someone else's annotations, or ours in a format that this run would not bring up
    /// to date.
    void expectNothingIsLost() const {
        const bool isOurs = plan_.folder().hasRecords();
        const bool draws = std::ranges::count(isWanted_, true) > 0;
        for (const DatasetFormat& format : datasetFormats()) {
            for (const std::string& name : format.lists) {
                const fs::path list = plan_.folder().path() / name;
                expectNoInput(list);
                if (options_.overwrite || !fs::exists(list)) continue;
                if (!isOurs)
                    throw InputError(fmt::format(
                        "{}: Verdure did not write it; choose another folder, or give --overwrite",
                        list.string()));
                if (draws && !isAskedFor(format))
                    throw InputError(
                        fmt::format("{}: new pictures would make it wrong; add {} to --dataset, or give "
                                    "--overwrite to remove it",
                                    list.string(), format.name));
            }
        }
    }

    /// A trainer takes every picture in the folder, and learns that one with no labels holds no tree.
    void warnOfOtherPictures() {
        const fs::path images = plan_.folder().path() / kImagesFolder;
        const size_t others = std::ranges::distance(fs::directory_iterator(images)) - isWanted_.size();
        if (others > 0)
            workshop_.say(fmt::format(
                "Warning: {} holds {} files that are no part of this set; remove them before you train on it",
                images.string(), others));
    }

    /// The old annotations go first, since after a kill they would describe pictures that have been replaced.
    void startDrawing() {
        const fs::path& folder = plan_.folder().path();
        for (const DatasetFormat& format : datasetFormats()) {
            const bool hasLabels = !format.labelFolder.empty() && fs::exists(folder / format.lists.front());
            if (hasLabels) removeLabels(folder / format.labelFolder);
            if (hasLabels && isAskedFor(format)) continue;
            for (const std::string& list : format.lists) fs::remove(folder / list);
        }
        workshop_.openDevice();
        if (!plan_.reference()) return;
        Order meter = plan_.reference()->order;
        meter.view.layers = {Layer::Depth};
        sharedStops_ = workshop_.draw(workshop_.prepare(meter)).meteredStops;
    }

    void removeLabels(const fs::path& labels) const {
        SampleReader reader(options_.batch, common_);
        for (const bool isWanted : isWanted_) {
            const std::string name = plan_.nameOf(reader.next().value());
            if (isWanted) fs::remove(labels / (name + ".txt"));
        }
    }

    /// While one picture is drawn, other threads prepare the next and save the last.
    void drawAndGather() {
        SampleReader reader(options_.batch, common_);
        std::future<void> saving;
        makeAhead(
            isWanted_.size(), [&](size_t index) { return prepare(reader.next().value(), isWanted_[index]); },
            [&](size_t index, DatasetStep& step) {
                const bool draws = step.picture.has_value();
                Frame frame = draws ? workshop_.draw(std::move(step.prepared)) : Frame();
                if (saving.valid()) saving.get();
                saving = std::async(std::launch::async, &DatasetRun::save, this, index, std::move(step),
                                    std::move(frame));
                if (!draws) return;
                settleProcessMemory();
                workshop_.advance(1);
            });
        saving.get();
    }

    DatasetStep prepare(const Sample& sample, bool isWanted) const {
        DatasetStep step{plan_.nameOf(sample)};
        if (!isWanted) return step;
        Order& order = step.picture.emplace(plan_.pictureOf(sample)).order;
        if (sharedStops_) {
            // The request changes too, so that what a PNG records gives the same picture again.
            order.view.meters = false;
            order.request.metering = Metering::Fixed;
            order.request.exposureStops = order.view.exposureStops += *sharedStops_;
        }
        step.prepared = workshop_.prepare(order);
        return step;
    }

    void save(size_t index, const DatasetStep& step, const Frame& frame) const {
        if (!step.picture && writers_.empty()) return;
        const OrderedJson annotations =
            step.picture ? plan_.save(*step.picture, frame) : plan_.folder().annotationsOf(step.name);
        const auto size = annotations.at("size").get<std::array<int, 2>>();
        for (const auto& writer : writers_) {
            writer->add({index + 1,
                         plan_.folder().fileOf(step.name, Layer::Color).filename(),
                         {size[0], size[1]},
                         annotations.at("trees"),
                         annotations.at("camera")});
        }
    }

    const RenderOptions& options_;
    const Request& common_;
    Shard shard_;
    DatasetPlan plan_;
    Workshop workshop_;
    std::vector<bool> isWanted_;  ///< For each line, whether this run must draw it.
    std::optional<double> sharedStops_;
    std::vector<std::unique_ptr<DatasetWriter>> writers_;
};

}  // namespace

void renderDataset(const RenderOptions& options, const Request& common) {
    DatasetRun(options, common).run();
}

}  // namespace verdure::cli
