#include "render/scene/land/grass_map.hpp"

#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/scene/under_key.hpp"
#include "render/species/paint/picture_file.hpp"

namespace verdure {
namespace {

using Densities = Grid<glm::u8vec2>;

/// Up to this spacing, samples place single plants, and none may stand on white.
constexpr double kPlantSpacingMetres = 1;

/// The margins take in a paint program's red, and the noise of 16-bit colour or JPEG.
glm::u8vec2 densitiesOf(u8vec4 pixel, bool heedsAlpha) {
    const vec4 colour(pixel);
    const float darkness = saturate((247 - std::min({colour.r, colour.g, colour.b})) / 239);
    const float redness = saturate((colour.r - std::max(colour.g, colour.b) - 24) / 160);
    return {vec2(std::max(darkness, redness), redness) * (heedsAlpha ? colour.a : 255.0F) + 0.5F};
}

Densities densitiesOf(const Image& picture) {
    // Many programs write a 32-bit TGA with its unused fourth byte at zero.
    const bool heedsAlpha = std::ranges::any_of(picture.values(), [](u8vec4 pixel) { return pixel.a > 0; });
    Densities densities(picture.size());
    std::ranges::transform(picture.values(), densities.values().begin(),
                           [&](u8vec4 pixel) { return densitiesOf(pixel, heedsAlpha); });
    return densities;
}

Densities halved(const Densities& fine) {
    Densities coarse((fine.size() + 1) / 2);
    for (int y = 0; y < coarse.height(); ++y) {
        for (int x = 0; x < coarse.width(); ++x) {
            const auto at = [&](int dx, int dy) { return ivec2(fine.clamped(2 * x + dx, 2 * y + dy)); };
            coarse.at(x, y) = (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1) + 2) / 4;
        }
    }
    return coarse;
}

vec2 bilinear(const Densities& densities, vec2 position) {
    const ivec2 first(glm::floor(position - 0.5F));
    const vec2 f = position - 0.5F - vec2(first);
    const auto at = [&](int dx, int dy) { return vec2(densities.clamped(first.x + dx, first.y + dy)); };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y) / 255.0F;
}

dmat3 groundFromPixel(const Scene& scene, dvec2 pixels) {
    dvec2 across;
    dvec2 down;
    if (const std::optional<double> sizeMetres = scene.file.grassMap->sizeMetres) {
        const dvec2 metres = *sizeMetres * pixels / std::max(pixels.x, pixels.y);
        across = {metres.x, 0};
        down = {0, -metres.y};
    } else {
        const auto at = [&](double east, double north) {
            return (*scene.groundFromCrs)(scene.bounds.centre() + dvec2(east, north) * scene.bounds.size());
        };
        across = at(0.5, 0) - at(-0.5, 0);
        down = at(0, -0.5) - at(0, 0.5);
    }
    return {dvec3(across / pixels.x, 0), dvec3(down / pixels.y, 0), dvec3(-(across + down) / 2.0, 1)};
}

}  // namespace

GrassMap::GrassMap(const Image& picture, const dmat3& pixelFromGround, uint64_t contentHash)
    : pixelFromGround_(pixelFromGround),
      pixelMetres_(1 / std::sqrt(std::abs(glm::determinant(pixelFromGround)))),
      contentHash_(contentHash) {
    levels_.push_back(densitiesOf(picture));
    while (levels_.back().size() != ivec2(1)) levels_.push_back(halved(levels_.back()));
}

GrassMap::Sample GrassMap::at(dvec2 point, double spacingMetres) const {
    const dvec2 pixel(pixelFromGround_ * dvec3(point, 1));
    const dvec2 inside = glm::clamp(pixel, dvec2(0), dvec2(size()));
    const double fadePixels = 0.02 * std::max(size().x, size().y);
    const auto marked = static_cast<float>(1 - glm::distance(pixel, inside) / fadePixels);
    if (marked <= 0) return {};
    const glm::u8vec2 under = levels_.front().clamped(static_cast<int>(inside.x), static_cast<int>(inside.y));
    if (under.x == 0 && spacingMetres <= std::max(kPlantSpacingMetres, pixelMetres_))
        return {.marked = marked};

    const int level = std::min(std::ilogb(std::max(spacingMetres / pixelMetres_, 1.0)),
                               static_cast<int>(levels_.size()) - 1);
    const vec2 densities = bilinear(levels_[level], inside / static_cast<double>(1 << level));
    const bool flowerless = under.y == 0 && spacingMetres <= std::max(kPlantSpacingMetres, pixelMetres_);
    return {densities.x, flowerless ? 0 : densities.y, marked};
}

Image readGrassPicture(const std::filesystem::path& path) {
    return decodePicture(readFile(path, kMaxTextureBytes), path.string());
}

std::shared_ptr<const GrassMap> openGrassMap(const Scene& scene) {
    const SceneFile& file = scene.file;
    const Image picture =
        underKey(file, "grass_map.file", [&] { return readGrassPicture(file.folder / file.grassMap->file); });
    const std::string_view bytes(reinterpret_cast<const char*>(picture.values().data()), picture.bytes());
    return std::make_shared<const GrassMap>(picture, glm::inverse(groundFromPixel(scene, picture.size())),
                                            hashBytes(bytes, static_cast<uint64_t>(picture.width())));
}

}  // namespace verdure
