// https://docs.nerf.studio/quickstart/data_conventions.html
#include <fmt/core.h>

#include "render/core/files.hpp"
#include "render/datasets/annotation.hpp"
#include "render/datasets/dataset_writer.hpp"

namespace verdure {
namespace {

/// By rows. OpenGL's camera looks along its own -z.
OrderedJson worldFromCameraJson(const Camera& camera) {
    OrderedJson rows;
    for (int axis = 0; axis < 3; ++axis)
        rows.push_back({camera.right[axis], camera.up[axis], -camera.forward[axis], camera.eye[axis]});
    rows.push_back({0.0, 0.0, 0.0, 1.0});
    return rows;
}

class NerfWriter final : public DatasetWriter {
public:
    explicit NerfWriter(const std::filesystem::path& folder) : file_(folder / "transforms.json") {
        file_.add(R"({"camera_model": "OPENCV", "frames": [)");
    }

    void add(const AnnotatedPicture& picture) override {
        const Camera camera = cameraOfAnnotation(picture.camera);
        const OrderedJson lens{{"fl_x", camera.pixelScale},     {"fl_y", camera.pixelScale},
                               {"cx", camera.principalPoint.x}, {"cy", camera.principalPoint.y},
                               {"w", picture.sizePixels.x},     {"h", picture.sizePixels.y}};
        if (picture.number == 1) sharedLens_ = lens;
        if (lens != sharedLens_) sharedLens_.clear();
        OrderedJson frame{{"file_path", fmt::format("{}/{}", kImagesFolder, picture.file)},
                          {"transform_matrix", worldFromCameraJson(camera)}};
        frame.update(lens);
        file_.add((picture.number == 1 ? "\n" : ",\n") + jsonLine(frame));
    }

    /// Many readers look for the lens only at the top level. Nerfstudio would let one there override the
    /// frames'.
    void finish() override {
        file_.add("]");
        for (const auto& member : sharedLens_.items())
            file_.add(fmt::format(",\n\"{}\": {}", member.key(), member.value().dump()));
        file_.add("}\n");
        file_.finish();
    }

private:
    GrowingFile file_;
    OrderedJson sharedLens_;
};

}  // namespace

std::unique_ptr<DatasetWriter> nerfWriter(const std::filesystem::path& folder, const Scene& /*scene*/) {
    return std::make_unique<NerfWriter>(folder);
}

}  // namespace verdure
