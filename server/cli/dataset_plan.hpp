#pragma once

#include "render/datasets/dataset_writer.hpp"
#include "server/cli/batch_subject.hpp"
#include "server/cli/dataset_folder.hpp"

namespace verdure::cli {

/// One picture of a training set.
struct DatasetPicture {
    std::string name;
    Order order;            ///< Its view also has the layers that the annotations are made from.
    std::set<Layer> files;  ///< The layers that are saved.
    uint64_t work;          ///< A digest of all that decides its files and annotations.
};

/// What the flags of a training set mean for each line of its batch.
class DatasetPlan {
public:
    /// Throws InputError for bad flags, and for a bad first line. The options must outlive it.
    DatasetPlan(const RenderOptions& options, const Request& common);

    const std::vector<DatasetFormat>& formats() const { return formats_; }
    const DatasetFolder& folder() const { return folder_; }
    const Scene& scene() const { return *subject_.plain().scene; }

    std::string nameOf(const Sample& sample) const { return sample.nameAfter(subject_.plain().stem); }
    /// Throws InputError, naming the line.
    DatasetPicture pictureOf(Sample sample) const;

    /// A set for reconstruction takes its world and its one exposure from its first picture. Any other has
    /// none.
    const std::optional<DatasetPicture>& reference() const { return reference_; }
    /// Whether a reconstruction could take both this picture and the first for the same wood.
    bool matchesReference(const DatasetPicture& picture) const;

    /// Encodes the files of a frame, and works out its annotations. Returns those, once all is on the disk.
    OrderedJson save(const DatasetPicture& picture, const Frame& frame) const;

private:
    std::vector<DatasetFormat> formats_;
    bool listsTrees_;
    bool listsCameras_;
    uint32_t leastPixels_;
    FrameFormat colourFormat_;
    DatasetFolder folder_;
    BatchSubject subject_;
    std::optional<DatasetPicture> reference_;
};

}  // namespace verdure::cli
