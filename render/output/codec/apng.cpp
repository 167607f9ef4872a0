// The chunks are those of the PNG specification, third edition, section 11.3.6.
#include "render/output/codec/animation.hpp"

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

class ApngWriter final : public AnimationWriter {
public:
    explicit ApngWriter(const AnimationShape& shape) : shape_(shape) {}

    void add(const Image& frame) override {
        constexpr size_t kEndless = 0;
        const PngParts parts = partsOf(encodePng(frame, shape_.opaque));
        const bool isFirst = bytes_.empty();
        if (isFirst) bytes_ = parts.header + pngChunk("acTL", bigEndian(shape_.frames) + bigEndian(kEndless));
        bytes_ += frameControl(sequence_++, frame.size(), shape_.framesPerSecond);
        bytes_ += isFirst ? pngChunk("IDAT", parts.pixels)
                          : pngChunk("fdAT", bigEndian(sequence_++) + parts.pixels);
    }

    std::string finish() override { return std::move(bytes_) + pngChunk("IEND", ""); }

private:
    AnimationShape shape_;
    std::string bytes_;
    size_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> apngWriter(const AnimationShape& shape) {
    return std::make_unique<ApngWriter>(shape);
}

}  // namespace verdure
