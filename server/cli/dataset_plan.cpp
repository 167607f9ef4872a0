#include "server/cli/dataset_plan.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/datasets/annotation.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/scene/edits/edit.hpp"
#include "server/cli/batch_record.hpp"

namespace verdure::cli {
namespace {

/// A detector can learn nothing from a smaller speck, and an aerial picture has thousands.
constexpr const char* kUsualLeastPixels = "10";

std::vector<DatasetFormat> formatsNamed(const std::vector<std::string>& words) {
    std::vector<std::string> known;
    for (const DatasetFormat& format : datasetFormats()) known.push_back(format.name);
    std::set<size_t> chosen;
    for (const std::string& word : words) chosen.insert(Argument{"--dataset", word}.choice(known));
    std::vector<DatasetFormat> formats;
    formats.reserve(chosen.size());
    for (const size_t index : chosen) formats.push_back(datasetFormats()[index]);
    return formats;
}

std::string colourExtensionOf(const RenderOptions& options) {
    if (options.output.empty()) throw InputError("say where the dataset goes, with -o FOLDER/");
    const std::vector<std::string> known{"png", "jpg", "jpeg", "webp"};
    return options.format.empty() ? known.front() : known[Argument{"--format", options.format}.choice(known)];
}

}  // namespace

DatasetPlan::DatasetPlan(const RenderOptions& options, const Request& common)
    : formats_(formatsNamed(options.dataset)),
      listsTrees_(!std::ranges::all_of(formats_, &DatasetFormat::isForReconstruction)),
      listsCameras_(std::ranges::any_of(formats_, &DatasetFormat::isForReconstruction)),
      leastPixels_(static_cast<uint32_t>(
          Argument{"--min-pixels", options.minPixels.value_or(kUsualLeastPixels)}.integer({0, 1e9}))),
      colourFormat_(frameFormatNamed(colourExtensionOf(options)).value()),
      folder_(options.output, colourExtensionOf(options)),
      subject_(options, options.inputs.empty() ? "" : options.inputs.front(), common.crs.value_or("")) {
    printWarnings(scene());
    if (listsCameras_) reference_ = pictureOf(SampleReader(options.batch, common).next().value());
}

DatasetPicture DatasetPlan::pictureOf(Sample sample) const {
    Request& request = sample.request;
    std::set<Layer> files = request.layers.value_or(std::set{request.layer.value_or(Layer::Color)});
    files.insert(Layer::Color);
    request.layers = files;
    request.layer.reset();
    if (listsCameras_) {
        request.layers->insert(Layer::Depth);
        request.windMetresPerSecond = 0;
    }
    DatasetPicture picture{nameOf(sample), subject_.orderOf(sample, FrameFormat::Zip), files};
    View& view = picture.order.view;
    if (listsCameras_ && (view.panorama || view.camera.orthographic))
        sample.fail("colmap and nerf take only perspective pictures");
    // COLMAP's text format ends a name at the first space.
    if (listsCameras_ && picture.name.find_first_of(" \t\r\n") != std::string::npos)
        sample.fail(
            fmt::format("colmap and nerf take no space in a picture's name, and this is '{}'", picture.name));
    view.measuresAlteration = false;
    if (reference_) view.exposureStops = reference_->order.view.exposureStops;
    picture.work = hashValues(workOf(*picture.order.scene, picture.order.request, colourFormat_), listsTrees_,
                              leastPixels_);
    for (const Layer layer : files) picture.work = hashValues(picture.work, layer);
    if (reference_) picture.work = hashValues(picture.work, reference_->work);
    return picture;
}

bool DatasetPlan::matchesReference(const DatasetPicture& picture) const {
    const auto woodOf = [](const Order& order) {
        const Request& request = order.request;
        return std::tuple(editedRevision(*order.scene), order.view.seed,
                          request.time ? formatMoment(*request.time) : "", request.sunDegrees, request.season,
                          request.cloudCover);
    };
    return woodOf(picture.order) == woodOf(reference_.value().order);
}

OrderedJson DatasetPlan::save(const DatasetPicture& picture, const Frame& frame) const {
    const Shot shot = picture.order.shotOf(frame);
    std::map<Layer, std::string> files;
    for (const Layer layer : picture.files)
        files[layer] = layer == Layer::Color ? encodeFrame(shot, colourFormat_) : encodeLayer(shot, layer);
    OrderedJson annotations{{"size", {frame.image.width(), frame.image.height()}}};
    annotations["trees"] = listsTrees_ ? treeAnnotations(shot, leastPixels_) : OrderedJson();
    annotations["camera"] = reference_ ? cameraAnnotation(shot, reference_->order.view) : OrderedJson();
    folder_.put(picture.name, picture.work, files, annotations);
    return annotations;
}

}  // namespace verdure::cli
