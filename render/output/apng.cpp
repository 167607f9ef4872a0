// The chunks are those of the PNG specification, third edition, section 11.3.6.
#include "render/output/apng.hpp"

#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "render/output/picture.hpp"

namespace verdure {
namespace {

constexpr size_t kSignatureBytes = 8;
/// A chunk's length, type and checksum.
constexpr size_t kChunkOverheadBytes = 12;

std::string bigEndian(size_t value, int bytes = 4) {
    std::string text;
    for (int index = bytes - 1; index >= 0; --index) text += static_cast<char>(value >> (8 * index) & 0xff);
    return text;
}

std::string chunk(const char* type, const std::string& data) {
    const std::string checked = type + data;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size());
    return bigEndian(data.size()) + checked + bigEndian(checksum);
}

struct PngParts {
    std::string header;  ///< All that comes before the pixels.
    std::string pixels;  ///< The contents of the IDAT chunks, joined.
};

PngParts partsOf(const std::string& png) {
    PngParts parts;
    for (size_t start = kSignatureBytes; start < png.size();) {
        size_t length = 0;
        for (const char byte : png.substr(start, 4)) length = length << 8 | static_cast<uint8_t>(byte);
        if (png.compare(start + 4, 4, "IDAT") == 0) {
            if (parts.header.empty()) parts.header = png.substr(0, start);
            parts.pixels.append(png, start + 8, length);
        }
        start += length + kChunkOverheadBytes;
    }
    return parts;
}

/// For a frame that replaces the whole picture, alpha included.
std::string frameControl(size_t sequence, ivec2 size, double framesPerSecond) {
    constexpr int kDelayNumerator = 1000;
    const std::string place = bigEndian(size.x) + bigEndian(size.y) + bigEndian(0) + bigEndian(0);
    const std::string delay =
        bigEndian(kDelayNumerator, 2) + bigEndian(std::lround(kDelayNumerator * framesPerSecond), 2);
    return chunk("fcTL", bigEndian(sequence) + place + delay + bigEndian(0, 2));
}

}  // namespace

std::string encodeApng(const Image& first, std::span<const Image> following, double framesPerSecond) {
    constexpr size_t kEndless = 0;
    const bool opaque = isOpaque(first) && std::ranges::all_of(following, isOpaque);
    const PngParts opening = partsOf(encodePng(first, opaque));
    std::string bytes = opening.header + chunk("acTL", bigEndian(1 + following.size()) + bigEndian(kEndless));
    size_t sequence = 0;
    bytes += frameControl(sequence++, first.size(), framesPerSecond);
    bytes += chunk("IDAT", opening.pixels);
    for (const Image& image : following) {
        bytes += frameControl(sequence++, image.size(), framesPerSecond);
        bytes += chunk("fdAT", bigEndian(sequence++) + partsOf(encodePng(image, opaque)).pixels);
    }
    bytes += chunk("IEND", "");
    return bytes;
}

}  // namespace verdure
