#include "render/scene/land/imagery.hpp"

#include "render/core/cell_memo.hpp"

namespace verdure {
namespace {

constexpr int kBlockCells = 128;
/// Sunlit ground of this reflectance develops to about a photo's white, so a view from above looks like it.
constexpr float kWhiteReflectance = 0.4F;

/// Weighted by alpha, so that voids do not darken their edges.
PhotoSample bilinear(const Image& block, vec2 point) {
    const ivec2 cell(point);
    const vec2 f = point - vec2(cell);
    const auto at = [&](int dx, int dy) {
        const u8vec4 pixel = block.clamped(cell.x + dx, cell.y + dy);
        return vec4(linearFromSrgb(pixel), 1) * (static_cast<float>(pixel.a) / 255);
    };
    const vec4 sum = glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
    return sum.a > 0 ? PhotoSample{kWhiteReflectance * vec3(sum) / sum.a, sum.a} : PhotoSample{};
}

}  // namespace

float PhotoSample::greenness() const {
    // The excess green index of Woebbecke et al. (1995).
    const vec3 levels = glm::sqrt(reflectance);
    const float excess = (2 * levels.g - levels.r - levels.b) / (levels.r + levels.g + levels.b + 1e-4F);
    const float brownness = glm::smoothstep(1.0F, 1.15F, levels.r / (levels.g + 1e-4F));
    return glm::smoothstep(0.05F, 0.14F, excess) * (1 - brownness);
}

Imagery::Imagery(std::shared_ptr<const GroundRaster> raster) : raster_(std::move(raster)) {}

std::vector<PhotoSample> Imagery::at(std::span<const dvec2> points, double spacingMetres) const {
    const RasterFile& file = raster_->file();
    const int level = raster_->levelFor(spacingMetres);
    const dvec2 lastCell((file.size() - 1) >> level);
    const Box2 pixels{dvec2(0), dvec2(file.size())};
    CellMemo<std::shared_ptr<const Image>> memo;
    std::vector<PhotoSample> samples;
    samples.reserve(points.size());
    for (const dvec2 pixel : raster_->pixelsOf(points, spacingMetres)) {
        if (!pixels.contains(pixel)) {
            samples.emplace_back();
            continue;
        }
        const dvec2 cell = glm::clamp(pixel * std::ldexp(1.0, -level) - 0.5, dvec2(0), lastCell);
        const ivec2 index = ivec2(cell) / kBlockCells;
        const auto read = [&] { return file.colours(level, index * kBlockCells, ivec2(kBlockCells + 1)); };
        const auto& block = memo.get(index, [&] { return blocks_.get({level, index.x, index.y}, read); });
        samples.push_back(bilinear(*block, cell - dvec2(index * kBlockCells)));
    }
    return samples;
}

ImageryLayer readImageryLayer(const JsonReader& object) {
    object.allowOnly({"file", "size_m"});
    ImageryLayer layer{object.at("file").text()};
    if (const auto size = object.find("size_m")) layer.sizeMetres = size->number({1, kMaxSceneMetres});
    return layer;
}

std::unique_ptr<RasterFile> openPhoto(const std::filesystem::path& path, std::optional<double> sizeMetres,
                                      std::optional<Box2> sceneBounds) {
    const RasterReading reading{
        .content = RasterContent::Photo, .sizeMetres = sizeMetres, .bounds = sceneBounds};
    return std::make_unique<RasterFile>(path, ValidRange{0, std::numeric_limits<float>::max()}, reading);
}

}  // namespace verdure
