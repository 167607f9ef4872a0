#include "render/species/import/gltf_encodings.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstring>

#include "render/core/error.hpp"

namespace verdure {
namespace {

constexpr size_t kGlbHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;

uint32_t wordAt(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    if (bytes.size() < offset + sizeof(word)) throw InputError("the file is truncated");
    std::memcpy(&word, bytes.data() + offset, sizeof(word));
    return word;
}

std::string_view takeChunk(std::string_view& bytes) {
    const size_t length = wordAt(bytes, 0);
    if (bytes.size() < kChunkHeaderBytes + length) throw InputError("the file is truncated");
    const std::string_view chunk = bytes.substr(kChunkHeaderBytes, length);
    bytes.remove_prefix(std::min(bytes.size(), kChunkHeaderBytes + (length + 3) / 4 * 4));
    return chunk;
}

/// As in RFC 4648. Padding and line breaks are skipped.
std::string base64Decoded(std::string_view text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (int digit = 0; digit < 64; ++digit) values[static_cast<uint8_t>(kDigits[digit])] = digit;
    std::string bytes;
    uint32_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const int value = values[static_cast<uint8_t>(letter)];
        if (value < 0) continue;
        bits = bits << 6 | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes += static_cast<char>(bits >> held);
    }
    return bytes;
}

}  // namespace

std::optional<GltfChunks> chunksOf(std::string_view bytes) {
    if (bytes.starts_with("glTF")) {
        if (wordAt(bytes, 4) != 2) return std::nullopt;
        bytes.remove_prefix(std::min(bytes.size(), kGlbHeaderBytes));
        GltfChunks chunks{takeChunk(bytes)};
        if (bytes.size() >= kChunkHeaderBytes && bytes.substr(4, 3) == "BIN")
            chunks.binary = takeChunk(bytes);
        return chunks;
    }
    const size_t start =
        bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");  // The last three are a byte order mark.
    if (start == std::string_view::npos || bytes[start] != '{') return std::nullopt;
    return GltfChunks{bytes.substr(start)};
}

std::string asAscii(std::string_view json) {
    std::string text;
    text.reserve(json.size());
    for (const char letter : json) {
        if (static_cast<uint8_t>(letter) < 128) {
            text += letter;
        } else {
            text += fmt::format("%{:02X}", static_cast<uint8_t>(letter));
        }
    }
    return text;
}

std::string percentDecoded(std::string_view uri) {
    std::string text;
    while (!uri.empty()) {
        uint8_t code = 0;
        const bool escaped = uri.size() >= 3 && uri.front() == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
        text += escaped ? static_cast<char>(code) : uri.front();
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return text;
}

bool isDataUri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string dataOf(std::string_view dataUri) {
    const size_t comma = dataUri.find(',');
    const std::string data = percentDecoded(dataUri.substr(comma + 1));
    return dataUri.substr(0, comma).ends_with(";base64") ? base64Decoded(data) : data;
}

}  // namespace verdure
