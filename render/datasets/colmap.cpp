// https://colmap.github.io/format.html#text-format
#include <fmt/core.h>

#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "render/core/files.hpp"
#include "render/datasets/annotation.hpp"
#include "render/datasets/dataset_writer.hpp"
#include "render/output/stated_camera.hpp"

namespace verdure {
namespace {

class ColmapWriter final : public DatasetWriter {
public:
    explicit ColmapWriter(const std::filesystem::path& model)
        : cameras_(model / "cameras.txt"), images_(model / "images.txt"), points_(model / "points3D.txt") {}

    void add(const AnnotatedPicture& picture) override {
        const Camera camera = cameraOfAnnotation(picture.camera);
        addLens(fmt::format("PINHOLE {0} {1} {2} {2} {3} {4}", picture.sizePixels.x, picture.sizePixels.y,
                            camera.pixelScale, camera.principalPoint.x, camera.principalPoint.y));
        const dmat4 pose = cameraFromWorld(camera);
        const glm::dquat turn = glm::normalize(glm::quat_cast(dmat3(pose)));
        images_.add(fmt::format("{} {} {} {} {} {} {} {} {} {}\n", picture.number, turn.w, turn.x, turn.y,
                                turn.z, pose[3].x, pose[3].y, pose[3].z, lenses_, picture.file));
        addPoints(picture);
    }

    void finish() override {
        for (GrowingFile* file : {&cameras_, &points_, &images_}) file->finish();
    }

private:
    /// Pictures in a row that have the same lens share one camera.
    void addLens(const std::string& lens) {
        if (std::exchange(lastLens_, lens) != lens) cameras_.add(fmt::format("{} {}\n", ++lenses_, lens));
    }

    /// Each point comes from one picture's depth, so it has that one observation, and no error.
    void addPoints(const AnnotatedPicture& picture) {
        size_t index = 0;
        for (const OrderedJson& json : picture.camera.at("points")) {
            const auto [column, row, x, y, z, red, green, blue] = json.get<std::array<double, 8>>();
            images_.add(fmt::format("{}{} {} {}", index == 0 ? "" : " ", column, row, ++pointCount_));
            points_.add(fmt::format("{} {} {} {} {:.0f} {:.0f} {:.0f} 0 {} {}\n", pointCount_, x, y, z, red,
                                    green, blue, picture.number, index++));
        }
        images_.add("\n");
    }

    GrowingFile cameras_;
    GrowingFile images_;
    GrowingFile points_;
    std::string lastLens_;
    size_t lenses_ = 0;
    size_t pointCount_ = 0;
};

}  // namespace

std::unique_ptr<DatasetWriter> colmapWriter(const std::filesystem::path& folder, const Scene& /*scene*/) {
    return std::make_unique<ColmapWriter>(madeFolder(folder / "sparse/0"));
}

}  // namespace verdure
