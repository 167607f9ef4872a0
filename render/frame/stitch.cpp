#include "render/frame/stitch.hpp"

#include "render/core/parallel.hpp"
#include "render/core/stopwatch.hpp"
#include "render/frame/resampling.hpp"
#include "render/view/panorama.hpp"

namespace verdure {
namespace {

static_assert(Panorama::kMarginPixels >= Resampler::kReachPixels);

/// Where a pixel of a panorama lies on a face.
struct Source {
    int x;  ///< In the panorama's row.
    size_t face;
    dvec2 at;
    dvec2 extentPixels;
};

/// It leaves out the pixels that lie outside a fisheye's circle.
std::vector<Source> sourcesOfRow(const View& view, int y) {
    const Panorama& panorama = view.panorama.value();
    std::vector<Source> sources;
    dvec3 next = directionAt(view, {0.5, y + 0.5});
    for (int x = 0; x < view.camera.sizePixels.x; ++x) {
        const dvec2 centre(x + 0.5, y + 0.5);
        const dvec3 direction = std::exchange(next, directionAt(view, centre + dvec2(1, 0)));
        if (!isInField(view, centre)) continue;
        const size_t face = faceAlong(panorama, direction);
        const Camera& camera = panorama.faces[face];
        const dvec2 at = camera.pixelAlong(direction);
        const dvec2 across = camera.pixelAlong(next) - at;
        const dvec2 down = camera.pixelAlong(directionAt(view, centre + dvec2(0, 1))) - at;
        sources.push_back({x, face, at, glm::sqrt(across * across + down * down)});
    }
    return sources;
}

/// The corners of a fisheye are black, as in a photograph, unless a background is asked for.
u8vec4 cornerColourOf(const View& view) {
    if (view.background.kind == Background::Kind::Transparent) return u8vec4(0);
    return {view.background.srgb.r, view.background.srgb.g, view.background.srgb.b, 255};
}

/// Gives a grid that is not empty the picture's size, and fills it with what stands for nothing.
template <typename T>
Grid<T> blankLike(const Grid<T>& ofFace, const View& view, const T& nothing = T{}) {
    return Grid<T>(ofFace.width() > 0 ? view.camera.sizePixels : ivec2(0), nothing);
}

Frame blankLike(const Frame& face, const View& view) {
    constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();
    const Labels& labels = face.labels;
    Frame frame{.image = blankLike(face.image, view, cornerColourOf(view)),
                .counters = face.counters,
                .stageMilliseconds = face.stageMilliseconds,
                .labels = {.depthsMetres = blankLike(labels.depthsMetres, view, kNothing),
                           .classes = blankLike(labels.classes, view, PixelClass::Sky),
                           .instances = blankLike(labels.instances, view),
                           .normals = blankLike(labels.normals, view, vec3(kNothing)),
                           .trunks = blankLike(labels.trunks, view),
                           .edits = blankLike(labels.edits, view),
                           .land = blankLike(labels.land, view)},
                .radiance = blankLike(face.radiance, view, vec3(0)),
                .sunIrradiance = face.sunIrradiance,
                .meteredStops = face.meteredStops};
    frame.following.assign(face.following.size(), frame.image);
    return frame;
}

void copyPictures(const Frame& face, const Source& source, int y, Frame& frame) {
    if (frame.image.width() == 0 && frame.radiance.width() == 0) return;
    const Resampler filter(source.at, source.extentPixels);
    if (frame.image.width() > 0) frame.image.at(source.x, y) = filter.of(face.image);
    if (frame.radiance.width() > 0) frame.radiance.at(source.x, y) = filter.of(face.radiance);
    for (size_t instant = 0; instant < frame.following.size(); ++instant)
        frame.following[instant].at(source.x, y) = filter.of(face.following[instant]);
}

void copyLabels(const Labels& face, const Camera& camera, const Source& source, int y, Labels& labels) {
    const ivec2 nearest = glm::floor(source.at);
    const auto copy = [&](const auto& from, auto& to) {
        if (to.width() > 0) to.at(source.x, y) = from.clamped(nearest.x, nearest.y);
    };
    copy(face.depthsMetres, labels.depthsMetres);
    copy(face.classes, labels.classes);
    copy(face.instances, labels.instances);
    copy(face.normals, labels.normals);
    copy(face.trunks, labels.trunks);
    copy(face.edits, labels.edits);
    copy(face.land, labels.land);
    // A face's depths run along its own axis, and a panorama's along each line of sight.
    if (labels.depthsMetres.width() > 0)
        labels.depthsMetres.at(source.x, y) *=
            static_cast<float>(glm::distance(camera.unproject(dvec2(nearest) + 0.5, 1), camera.eye));
}

/// Numbers the faces' instances anew, so that a plant has one number in all of them. Returns those plants.
std::vector<SeenPlant> unitePlants(std::vector<Frame>& faces) {
    std::vector<SeenPlant> plants;
    std::map<std::tuple<Quad, PlantLayer, uint32_t>, uint32_t> numbers;
    for (Frame& face : faces) {
        std::vector<uint32_t> united{0};
        for (const SeenPlant& seen : face.labels.plants) {
            const auto [entry, isNew] =
                numbers.try_emplace({seen.quad, seen.layer, seen.inTile}, plants.size() + 1);
            if (isNew) plants.push_back({seen.layer, seen.quad, seen.inTile, seen.withOvertopped});
            united.push_back(entry->second);
        }
        for (uint32_t& instance : face.labels.instances.values()) instance = united[instance];
    }
    return plants;
}

/// Lists only those of `plants` that kept a pixel, and numbers the instances by that list.
void listPlants(const std::vector<SeenPlant>& plants, Labels& labels) {
    std::vector<uint32_t> numbers(plants.size());
    for (int y = 0; y < labels.instances.height(); ++y) {
        for (int x = 0; x < labels.instances.width(); ++x) {
            uint32_t& instance = labels.instances.at(x, y);
            if (instance == 0) continue;
            uint32_t& number = numbers[instance - 1];
            if (number == 0) {
                labels.plants.push_back(plants[instance - 1]);
                number = static_cast<uint32_t>(labels.plants.size());
            }
            instance = number;
            labels.plants[number - 1].add({x, y}, labels.trunks.at(x, y) != 0);
        }
    }
}

}  // namespace

Frame stitch(const View& view, std::vector<Frame> faces, const Deadline& deadline) {
    if (!view.panorama) return std::move(faces.front());
    const Stopwatch stopwatch;
    const std::vector<SeenPlant> plants = unitePlants(faces);
    Frame frame = blankLike(faces.front(), view);
    parallelFor(view.camera.sizePixels.y, [&](size_t row) {
        deadline.check();
        const auto y = static_cast<int>(row);
        for (const Source& source : sourcesOfRow(view, y)) {
            copyPictures(faces[source.face], source, y, frame);
            copyLabels(faces[source.face].labels, view.panorama->faces[source.face], source, y, frame.labels);
        }
    });
    listPlants(plants, frame.labels);
    frame.stageMilliseconds["stitch"] = stopwatch.milliseconds();
    return frame;
}

}  // namespace verdure
