// The chunks are those of the PNG specification, third edition, section 11.3.6.
#include "render/output/codec/apng.hpp"

#include <algorithm>
#include <cmath>

#include "render/output/codec/picture.hpp"
#include "render/output/codec/png_chunks.hpp"

namespace verdure {
namespace {

struct PngParts {
    std::string header;  ///< All that comes before the pixels.
    std::string pixels;  ///< The contents of the IDAT chunks, joined.
};

PngParts partsOf(const std::string& png) {
    PngParts parts;
    for (const PngChunk& chunk : pngChunksOf(png)) {
        if (chunk.type != "IDAT") continue;
        if (parts.header.empty()) parts.header = png.substr(0, chunk.start);
        parts.pixels += chunk.data;
    }
    return parts;
}

/// For a frame that replaces the whole picture, alpha included.
std::string frameControl(size_t sequence, ivec2 size, double framesPerSecond) {
    constexpr int kDelayNumerator = 1000;
    const std::string place = bigEndian(size.x) + bigEndian(size.y) + bigEndian(0) + bigEndian(0);
    const std::string delay =
        bigEndian(kDelayNumerator, 2) + bigEndian(std::lround(kDelayNumerator * framesPerSecond), 2);
    return pngChunk("fcTL", bigEndian(sequence) + place + delay + bigEndian(0, 2));
}

}  // namespace

std::string encodeApng(const Image& first, std::span<const Image> following, double framesPerSecond) {
    constexpr size_t kEndless = 0;
    const bool opaque = isOpaque(first) && std::ranges::all_of(following, isOpaque);
    const PngParts opening = partsOf(encodePng(first, opaque));
    std::string bytes =
        opening.header + pngChunk("acTL", bigEndian(1 + following.size()) + bigEndian(kEndless));
    size_t sequence = 0;
    bytes += frameControl(sequence++, first.size(), framesPerSecond);
    bytes += pngChunk("IDAT", opening.pixels);
    for (const Image& image : following) {
        bytes += frameControl(sequence++, image.size(), framesPerSecond);
        bytes += pngChunk("fdAT", bigEndian(sequence++) + partsOf(encodePng(image, opaque)).pixels);
    }
    bytes += pngChunk("IEND", "");
    return bytes;
}

}  // namespace verdure
