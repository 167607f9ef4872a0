// https://cocodataset.org/#format-data
#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/datasets/dataset_writer.hpp"

namespace verdure {
namespace {

class CocoWriter final : public DatasetWriter {
public:
    CocoWriter(const std::filesystem::path& folder, const Scene& scene)
        : categories_(scene), file_(folder / "annotations.json"), images_(folder / ".coco-images") {
        const OrderedJson info{{"description", scene.id},
                               {"version", "Verdure " VERDURE_VERSION},
                               {"contributor", scene.file.attribution}};
        file_.add(fmt::format("{{\"info\": {},\n\"licenses\": [],\n\"annotations\": [", jsonLine(info)));
    }

    void add(const AnnotatedPicture& picture) override {
        const OrderedJson image{{"id", picture.number},
                                {"file_name", picture.file},
                                {"width", picture.sizePixels.x},
                                {"height", picture.sizePixels.y}};
        images_.add((picture.number == 1 ? "\n" : ",\n") + jsonLine(image));
        for (const OrderedJson& tree : picture.trees) {
            file_.add(annotations_ == 0 ? "\n" : ",\n");
            file_.add(jsonLine(annotationOf(tree, picture)));
        }
    }

    void finish() override {
        OrderedJson categories = OrderedJson::array();
        for (const std::string& name : categories_.names())
            categories.push_back({{"id", categories.size() + 1}, {"name", name}, {"supercategory", "tree"}});
        file_.add("],\n\"images\": [");
        file_.add(images_);
        file_.add(fmt::format("],\n\"categories\": {}}}\n", jsonLine(categories)));
        file_.finish();
    }

private:
    OrderedJson annotationOf(const OrderedJson& tree, const AnnotatedPicture& picture) {
        OrderedJson annotation{{"id", ++annotations_},
                               {"image_id", picture.number},
                               {"category_id", 1 + categories_.numberOf(tree.at("species"))},
                               {"bbox", tree.at("box")},
                               {"area", tree.at("pixels")},
                               {"iscrowd", 0},
                               {"tree_id", tree.at("id")}};
        for (const char* key : {"index", "status", "height_m", "crown_diameter_m", "dbh_cm",
                                "visible_fraction", "full_box", "trunk_box"})
            annotation[key] = tree.at(key);
        annotation["segmentation"] = {{"size", {picture.sizePixels.y, picture.sizePixels.x}},
                                      {"counts", tree.at("mask")}};
        return annotation;
    }

    Categories categories_;
    GrowingFile file_;
    GrowingFile images_;  ///< This list grows beside the annotations, and joins them at the end.
    size_t annotations_ = 0;
};

}  // namespace

std::unique_ptr<DatasetWriter> cocoWriter(const std::filesystem::path& folder, const Scene& scene) {
    return std::make_unique<CocoWriter>(folder, scene);
}

}  // namespace verdure
