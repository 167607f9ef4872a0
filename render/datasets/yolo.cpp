// https://docs.ultralytics.com/datasets/detect/
#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/datasets/dataset_writer.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// All the lines of a data.yaml but those of its classes. It is empty if there is no such file.
std::string settingsIn(const fs::path& file) {
    std::ifstream stream(file);
    std::string kept;
    bool isInNames = false;
    for (std::string line; std::getline(stream, line);) {
        isInNames =
            line.starts_with("names:") || (isInNames && (line.starts_with(' ') || line.starts_with('-')));
        if (!isInNames) kept += line + '\n';
    }
    return kept;
}

class YoloWriter final : public DatasetWriter {
public:
    YoloWriter(const fs::path& folder, const Scene& scene)
        : categories_(scene), folder_(folder), labels_(madeFolder(folder / kYoloLabelsFolder)) {}

    void add(const AnnotatedPicture& picture) override {
        std::string lines;
        for (const OrderedJson& tree : picture.trees) {
            const auto box = tree.at("box").get<std::array<double, 4>>();
            const dvec2 size = dvec2(box[2], box[3]) / dvec2(picture.sizePixels);
            const dvec2 centre = dvec2(box[0], box[1]) / dvec2(picture.sizePixels) + size / 2.0;
            lines += fmt::format("{} {:.6f} {:.6f} {:.6f} {:.6f}\n", categories_.numberOf(tree.at("species")),
                                 centre.x, centre.y, size.x, size.y);
        }
        writeFileWhole(labels_ / fs::path(picture.file).replace_extension(".txt"), lines);
    }

    void finish() override {
        // A trainer insists on both lists. Whatever the user has made of them stays.
        std::string yaml = settingsIn(folder_ / "data.yaml");
        if (yaml.empty()) yaml = fmt::format("train: {0}\nval: {0}\n", kImagesFolder);
        yaml += "names:\n";  // A text in JSON's quotation marks is valid YAML.
        for (size_t number = 0; number < categories_.names().size(); ++number)
            yaml += fmt::format("  {}: {}\n", number, jsonLine(categories_.names()[number]));
        writeFileWhole(folder_ / "data.yaml", yaml);
    }

private:
    Categories categories_;
    fs::path folder_;
    fs::path labels_;
};

}  // namespace

std::unique_ptr<DatasetWriter> yoloWriter(const fs::path& folder, const Scene& scene) {
    return std::make_unique<YoloWriter>(folder, scene);
}

}  // namespace verdure
