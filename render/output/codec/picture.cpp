#include "render/output/codec/picture.hpp"

#include <png.h>
#include <webp/encode.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

// This header needs <cstdio> before it.
#include <jpeglib.h>

#include "render/core/error.hpp"

namespace verdure {
namespace {

const uint8_t* bytesOfRow(const Image& image, int y) {
    return &image.at(0, y).r;
}

struct PngWriter {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, &fail, nullptr);
    png_infop info = png_create_info_struct(png);

    ~PngWriter() { png_destroy_write_struct(&png, &info); }
    static void fail(png_structp /*png*/, const char* message) { throw std::runtime_error(message); }
    static void append(png_structp writer, png_bytep data, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<const char*>(data), size);
    }
};

struct JpegWriter {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    unsigned char* buffer = nullptr;
    unsigned long size = 0;

    JpegWriter() {
        jpeg.err = jpeg_std_error(&errors);
        errors.error_exit = &fail;  // The default ends the process.
        jpeg_create_compress(&jpeg);
        jpeg_mem_dest(&jpeg, &buffer, &size);
    }
    ~JpegWriter() {
        jpeg_destroy_compress(&jpeg);
        std::free(buffer);
    }
    static void fail(j_common_ptr failed) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        failed->err->format_message(failed, message.data());
        throw std::runtime_error(message.data());
    }
};

u8vec4 onWhite(u8vec4 pixel) {
    return {255 - ((255 - ivec4(pixel)) * int{pixel.a} + 127) / 255};
}

}  // namespace

bool isOpaque(const Image& image) {
    return std::all_of(image.values().begin(), image.values().end(),
                       [](u8vec4 pixel) { return pixel.a == 255; });
}

std::string encodePng(const Image& image) {
    return encodePng(image, isOpaque(image));
}

std::string encodePng(const Image& image, bool opaque) {
    std::string bytes;
    const PngWriter writer;
    png_set_write_fn(writer.png, &bytes, &PngWriter::append, [](png_structp /*png*/) {});
    png_set_IHDR(writer.png, writer.info, image.width(), image.height(), 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
    // Foliage is noise to a dictionary coder: searching for matches costs much and saves little.
    png_set_filter(writer.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(writer.png, 1);
    png_set_compression_strategy(writer.png, Z_RLE);
    png_write_info(writer.png, writer.info);
    if (opaque) png_set_filler(writer.png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image.height(); ++y) png_write_row(writer.png, bytesOfRow(image, y));
    png_write_end(writer.png, nullptr);
    return bytes;
}

std::string encodePalettePng(std::span<const std::byte> indices, ivec2 size,
                             std::span<const u8vec4> palette) {
    std::string bytes;
    const PngWriter writer;
    png_set_write_fn(writer.png, &bytes, &PngWriter::append, [](png_structp /*png*/) {});
    png_set_IHDR(writer.png, writer.info, size.x, size.y, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    std::vector<png_color> colours(palette.size());
    std::ranges::transform(palette, colours.begin(), [](u8vec4 each) {
        return png_color{each.r, each.g, each.b};
    });
    png_set_PLTE(writer.png, writer.info, colours.data(), static_cast<int>(colours.size()));
    png_write_info(writer.png, writer.info);
    for (size_t first = 0; first < indices.size(); first += size.x)
        png_write_row(writer.png, reinterpret_cast<const png_byte*>(&indices[first]));
    png_write_end(writer.png, nullptr);
    return bytes;
}

std::string encodeJpeg(const Image& image, const std::string& xmp) {
    JpegWriter writer;
    jpeg_compress_struct& jpeg = writer.jpeg;
    jpeg.image_width = image.width();
    jpeg.image_height = image.height();
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, kLossyQuality, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    if (!xmp.empty()) {
        const std::string segment = std::string("http://ns.adobe.com/xap/1.0/") + '\0' + xmp;
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(segment.data()),
                          segment.size());
    }
    std::vector<u8vec4> row(image.width());
    for (int y = 0; y < image.height(); ++y) {
        std::copy_n(&image.at(0, y), row.size(), row.begin());
        for (u8vec4& pixel : row) {
            if (pixel.a < 255) pixel = onWhite(pixel);
        }
        JSAMPROW samples = &row.front().r;
        jpeg_write_scanlines(&jpeg, &samples, 1);
    }
    jpeg_finish_compress(&jpeg);
    return {reinterpret_cast<const char*>(writer.buffer), writer.size};
}

void expectFitsWebp(ivec2 size) {
    if (std::max(size.x, size.y) > WEBP_MAX_DIMENSION)
        throw InputError("WebP holds at most 16383 pixels a side; ask for PNG or JPEG", "width");
}

std::string encodeWebp(const Image& image) {
    expectFitsWebp(image.size());
    uint8_t* buffer = nullptr;
    const size_t size = WebPEncodeRGBA(bytesOfRow(image, 0), image.width(), image.height(), 4 * image.width(),
                                       kLossyQuality, &buffer);
    const std::unique_ptr<uint8_t, decltype(&WebPFree)> owner(buffer, &WebPFree);
    if (size == 0) throw std::runtime_error("cannot encode the picture as WebP");
    return {reinterpret_cast<const char*>(buffer), size};
}

}  // namespace verdure
