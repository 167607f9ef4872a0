#include "render/geo/raster/mosaic_tiles.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include "render/core/error.hpp"
#include "render/core/statistics.hpp"
#include "render/geo/raster/band_reader.hpp"

namespace verdure {
namespace {

constexpr int kSamplesAcross = 48;
/// Each comparison reads two files, and a folder that mixes products shows it in its first pairs.
constexpr int kMostComparisons = 24;

GDALDatasetUniquePtr openTile(const std::filesystem::path& path) {
    GDALDatasetUniquePtr tile(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
    if (tile && tile->GetRasterCount() > 0) return tile;
    throw InputError(fmt::format("{}: cannot open it as a raster: {}", path.string(), CPLGetLastErrorMsg()));
}

/// The values over a box, with 0 in voids. The south comes first, whichever way up the tile is.
Grid<float> valuesIn(const MosaicTile& tile, const Box2& box) {
    const auto& t = tile.transform;
    Box2 pixels;
    for (const dvec2 corner : {box.min, box.max})
        pixels.add(glm::round((corner - dvec2(t[0], t[3])) / dvec2(t[1], t[5])));
    const ivec2 first = glm::clamp(ivec2(pixels.min), ivec2(0), tile.size - 1);
    const PixelWindow window{first, glm::clamp(ivec2(pixels.size()), ivec2(1), tile.size - first),
                             ivec2(kSamplesAcross)};
    const GDALDatasetUniquePtr dataset = openTile(tile.path);
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    BandReader reader(tile.path.string(), 1);
    const Grid<float> stored = reader.read<float>(band, window);
    const Grid<uint8_t> mask = reader.mask(band, window, stored);
    Grid<float> values(stored.size());
    for (int y = 0; y < kSamplesAcross; ++y) {
        const int row = tile.isSouthUp() ? y : kSamplesAcross - 1 - y;
        for (int x = 0; x < kSamplesAcross; ++x)
            values.at(x, y) = mask.at(x, row) != 0 && stored.at(x, row) > -9999 ? stored.at(x, row) : 0;
    }
    return values;
}

/// Two surveys of one place differ by a little noise, and by more where the land is steep.
void checkPairAgrees(const MosaicTile& one, const MosaicTile& other, const Box2& shared) {
    const Grid<float> ones = valuesIn(one, shared);
    const Grid<float> others = valuesIn(other, shared);
    std::vector<float> first, second, differences;
    for (size_t index = 0; index < ones.values().size(); ++index) {
        if (ones.values()[index] == 0 || others.values()[index] == 0) continue;
        first.push_back(ones.values()[index]);
        second.push_back(others.values()[index]);
        differences.push_back(std::abs(first.back() - second.back()));
    }
    if (std::ssize(differences) < kSamplesAcross) return;
    const float spread = quantileOf(first, 0.95) - quantileOf(first, 0.05);
    if (quantileOf(differences, 0.5) <= 3 + 0.05F * spread) return;
    throw InputError(
        fmt::format("{} and {} cover the same ground but disagree, with values of about {:.4g} and {:.4g}; "
                    "name the right file, "
                    "or keep only tiles of one kind in the folder",
                    one.path.string(), other.path.string(), quantileOf(first, 0.5), quantileOf(second, 0.5)));
}

double areaOf(const Box2& box) {
    return box.size().x * box.size().y;
}

}  // namespace

MosaicTile::MosaicTile(std::filesystem::path file) : path(std::move(file)) {
    const GDALDatasetUniquePtr dataset = openTile(path);
    size = {dataset->GetRasterXSize(), dataset->GetRasterYSize()};
    placed = dataset->GetGeoTransform(transform.data()) == CE_None;
}

Box2 MosaicTile::bounds() const {
    const dvec2 corner(transform[0], transform[3]);
    Box2 box;
    box.add(corner);
    box.add(corner + dvec2(size) * dvec2(transform[1], transform[5]));
    return box;
}

void checkTilesAgree(std::span<const MosaicTile> tiles) {
    std::vector<Box2> boxes;
    for (const MosaicTile& tile : tiles) boxes.push_back(tile.placed ? tile.bounds() : Box2{});
    int comparisons = 0;
    for (size_t one = 0; one < tiles.size(); ++one) {
        for (size_t other = one + 1; other < tiles.size(); ++other) {
            if (!boxes[one].overlaps(boxes[other])) continue;
            const Box2 shared = boxes[one].clippedTo(boxes[other]);
            // Neighbours often share a margin, and either may be poor there.
            if (4 * areaOf(shared) <= std::min(areaOf(boxes[one]), areaOf(boxes[other]))) continue;
            checkPairAgrees(tiles[one], tiles[other], shared);
            if (++comparisons == kMostComparisons) return;
        }
    }
}

}  // namespace verdure
