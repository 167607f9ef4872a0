#include "render/frame/parallel_horizon.hpp"

#include "render/frame/frustum.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

constexpr int kColumns = 64;
constexpr int kRows = 96;
constexpr double kFirstRowMetres = 20;
constexpr double kRowRatio = 1.09;
/// Land is taken to be lower by a column's width, for notches between samples, and by this for the mesh's
/// error.
constexpr double kMarginPixels = 3;

bool isNearlyLevel(const Camera& camera) {
    return camera.orthographic && camera.forward.z > -0.25 && camera.forward.z < 1e-3 && camera.up.z > 0 &&
           std::abs(camera.right.z) < 1e-4;
}

}  // namespace

ParallelHorizon::ParallelHorizon(const Scene& scene, const Surface& surface, const Camera& camera)
    : camera_(camera) {
    constexpr double kWidestMetres =
        20'000;  // Beyond it the globe's curve matters, and no tree is drawn singly.
    const double widthMetres = camera.sizePixels.x / camera.pixelScale;
    if (!isNearlyLevel(camera) || widthMetres > kWidestMetres) return;
    ahead_ = glm::normalize(dvec3(dvec2(camera.forward), 0));
    leftMetres_ = -camera.principalPoint.x / camera.pixelScale;
    columnMetres_ = widthMetres / kColumns;
    tops_ = Grid<double>({kColumns, kRows}, std::numeric_limits<double>::lowest());
    std::vector<dvec2> points(kColumns + 1);
    for (int row = 0; row < kRows; ++row) {
        const dvec3 middle = camera.eye + kFirstRowMetres * std::pow(kRowRatio, row) * ahead_;
        for (int edge = 0; edge <= kColumns; ++edge)
            points[edge] =
                surface.groundOf({dvec2(middle + (leftMetres_ + edge * columnMetres_) * camera.right), 0});
        const std::vector<float> heights = groundHeights(scene, points, columnMetres_ / 2);
        for (int column = 0; column < kColumns; ++column) {
            const dvec3 land =
                surface.worldOf(points[column], std::min(heights[column], heights[column + 1])) - camera.eye;
            const double top = glm::dot(land, camera.up) - columnMetres_ - kMarginPixels / camera.pixelScale;
            double& highest = tops_.at(column, row);
            if (row > 0) highest = tops_.at(column, row - 1);
            if (glm::dot(land, camera.forward) > 0) highest = std::max(highest, top);
        }
    }
}

bool ParallelHorizon::hides(const Box3& box) const {
    if (tops_.width() == 0) return false;
    const Box3 seen{box.min - camera_.eye, box.max - camera_.eye};
    const double nearest = extentAlong(seen, ahead_).low;
    if (nearest < kFirstRowMetres) return false;
    const int row =
        std::min(static_cast<int>(std::log(nearest / kFirstRowMetres) / std::log(kRowRatio)), kRows - 1);
    const double top =
        std::min(extentAlong(seen, camera_.up).high, camera_.principalPoint.y / camera_.pixelScale);
    const Interval across = extentAlong(seen, camera_.right);
    const auto columnOf = [&](double metres) {
        return static_cast<int>(glm::clamp((metres - leftMetres_) / columnMetres_, 0.0, kColumns - 1.0));
    };
    for (int column = columnOf(across.low); column <= columnOf(across.high); ++column) {
        if (tops_.at(column, row) < top) return false;
    }
    return true;
}

}  // namespace verdure
