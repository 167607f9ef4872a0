// The formats of training sets. Each writer streams to the disk, so its memory does not grow with the set.
#pragma once

#include <filesystem>
#include <memory>

#include "render/output/codec/json_text.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// The folder of a set's pictures.
constexpr const char* kImagesFolder = "images";
constexpr const char* kYoloLabelsFolder = "labels";

struct AnnotatedPicture {
    size_t number;     ///< From 1.
    std::string file;  ///< Its name in the folder of pictures.
    ivec2 sizePixels;
    const OrderedJson& trees;  ///< See annotation.hpp for these two.
    const OrderedJson& camera;
};

/// Numbers the species from 0. The scene's own come first, so that two sets of one scene agree.
class Categories {
public:
    explicit Categories(const Scene& scene);

    /// A species that the scene lacks gets the next number.
    size_t numberOf(const std::string& species);
    const std::vector<std::string>& names() const { return names_; }

private:
    std::vector<std::string> names_;
};

class DatasetWriter {
public:
    virtual ~DatasetWriter() = default;
    virtual void add(const AnnotatedPicture& picture) = 0;
    /// The files that list the whole set appear now.
    virtual void finish() = 0;
};

std::unique_ptr<DatasetWriter> cocoWriter(const std::filesystem::path& folder, const Scene& scene);
std::unique_ptr<DatasetWriter> yoloWriter(const std::filesystem::path& folder, const Scene& scene);
std::unique_ptr<DatasetWriter> colmapWriter(const std::filesystem::path& folder, const Scene& scene);
std::unique_ptr<DatasetWriter> nerfWriter(const std::filesystem::path& folder, const Scene& scene);

struct DatasetFormat {
    std::string name;
    bool isForReconstruction;        ///< Whether it lists cameras, and not trees.
    std::vector<std::string> lists;  ///< The files that `finish` writes.
    decltype(&cocoWriter) open;
    std::string
        labelFolder;  ///< If it is set, each picture has a file there, and no list describes a picture.
};

const std::vector<DatasetFormat>& datasetFormats();

}  // namespace verdure
