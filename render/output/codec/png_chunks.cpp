#include "render/output/codec/png_chunks.hpp"

#include <zlib.h>

#include <cstdint>

namespace verdure {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
/// A chunk's length, type and checksum.
constexpr size_t kChunkOverheadBytes = 12;

}  // namespace

std::vector<PngChunk> pngChunksOf(std::string_view png) {
    std::vector<PngChunk> chunks;
    if (!png.starts_with(kSignature)) return chunks;
    for (size_t start = kSignature.size(); start + kChunkOverheadBytes <= png.size();) {
        size_t length = 0;
        for (const char byte : png.substr(start, 4)) length = length << 8 | static_cast<uint8_t>(byte);
        if (length > png.size() - start - kChunkOverheadBytes) break;
        chunks.push_back({start, png.substr(start + 4, 4), png.substr(start + 8, length)});
        start += length + kChunkOverheadBytes;
    }
    return chunks;
}

std::string pngChunk(std::string_view type, const std::string& data) {
    const std::string checked = std::string(type) + data;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size());
    return bigEndian(data.size()) + checked + bigEndian(checksum);
}

std::string bigEndian(size_t value, int bytes) {
    std::string text;
    for (int index = bytes - 1; index >= 0; --index) text += static_cast<char>(value >> (8 * index) & 0xff);
    return text;
}

void addPngUnicodeText(std::string& png, const std::string& keyword, const std::string& text) {
    // The zeros end the keyword, and say that there is no compression, language or translated keyword.
    png.insert(pngChunksOf(png).at(1).start, pngChunk("iTXt", keyword + std::string(5, '\0') + text));
}

void addPngText(std::string& png, const std::string& keyword, const std::string& text) {
    png.insert(pngChunksOf(png).at(1).start, pngChunk("tEXt", keyword + '\0' + text));
}

}  // namespace verdure
