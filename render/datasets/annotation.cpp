#include "render/datasets/annotation.hpp"

#include <numeric>

#include "render/output/seen_plants.hpp"
#include "render/output/stated_camera.hpp"

namespace verdure {
namespace {

/// For each instance, from 0, the places in column order at which it starts and stops.
std::vector<std::vector<uint32_t>> edgesOf(const Labels& labels) {
    std::vector<std::vector<uint32_t>> edges(labels.plants.size() + 1);
    uint32_t place = 0;
    uint32_t current = 0;
    for (int x = 0; x < labels.instances.width(); ++x) {
        for (int y = 0; y < labels.instances.height(); ++y, ++place) {
            const uint32_t instance = labels.instances.at(x, y);
            if (instance == current) continue;
            edges[current].push_back(place);
            edges[current = instance].push_back(place);
        }
    }
    return edges;
}

std::vector<uint32_t> runLengthsOf(std::vector<uint32_t> edges, uint32_t pixels) {
    edges.push_back(pixels);
    std::adjacent_difference(edges.begin(), edges.end(), edges.begin());
    return edges;
}

OrderedJson vectorJson(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

dvec3 vectorOf(const OrderedJson& json) {
    return {json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>()};
}

/// Splatting starts from such points. Those far beyond the subject would only stretch its bounds.
OrderedJson pointsOf(const Frame& frame, const Camera& camera) {
    constexpr double kPoints = 600;
    constexpr float kFarthestMetres = 2000;
    const ivec2 size = camera.sizePixels;
    const int step = std::max(static_cast<int>(std::sqrt(size.x * size.y / kPoints)), 1);
    OrderedJson points = OrderedJson::array();
    for (int y = step / 2; y < size.y; y += step) {
        for (int x = step / 2; x < size.x; x += step) {
            const float depth = frame.labels.depthsMetres.at(x, y);
            if (!(depth < kFarthestMetres)) continue;
            const dvec3 at = glm::round(1e4 * camera.unproject({x + 0.5, y + 0.5}, depth)) / 1e4;
            const u8vec4 colour = frame.image.at(x, y);
            points.push_back({x + 0.5, y + 0.5, at.x, at.y, at.z, colour.r, colour.g, colour.b});
        }
    }
    return points;
}

}  // namespace

OrderedJson treeAnnotations(const Shot& shot, uint32_t leastPixels) {
    const Labels& labels = shot.frame.labels;
    const std::vector<std::vector<uint32_t>> edges = edgesOf(labels);
    OrderedJson::array_t trees(labels.plants.size());
    describeSeenPlants(shot, leastPixels, [&](size_t index, OrderedJson tree) {
        tree["mask"] =
            runLengthsOf(edges[index + 1], static_cast<uint32_t>(labels.instances.values().size()));
        trees[index] = std::move(tree);
    });
    std::erase(trees, nullptr);
    return trees;
}

OrderedJson cameraAnnotation(const Shot& shot, const View& reference) {
    const Camera camera = cameraInStatedWorld(shot.scene, shot.view, reference);
    return {{"focal_length", camera.pixelScale},
            {"centre", {camera.principalPoint.x, camera.principalPoint.y}},
            {"eye", vectorJson(camera.eye)},
            {"right", vectorJson(camera.right)},
            {"up", vectorJson(camera.up)},
            {"forward", vectorJson(camera.forward)},
            {"points", pointsOf(shot.frame, camera)}};
}

Camera cameraOfAnnotation(const OrderedJson& camera) {
    return {
        .eye = vectorOf(camera.at("eye")),
        .right = vectorOf(camera.at("right")),
        .up = vectorOf(camera.at("up")),
        .forward = vectorOf(camera.at("forward")),
        .pixelScale = camera.at("focal_length").get<double>(),
        .principalPoint = {camera.at("centre").at(0).get<double>(), camera.at("centre").at(1).get<double>()}};
}

}  // namespace verdure
