// The chunks of a PNG file: see the PNG specification, third edition, section 5.3.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace verdure {

struct PngChunk {
    size_t start;  ///< In bytes from the start of the file.
    std::string_view type;
    std::string_view data;
};

/// Returns the chunks that are whole, or none if the bytes are not a PNG.
std::vector<PngChunk> pngChunksOf(std::string_view png);

/// Returns the chunk's bytes, with its length and checksum.
std::string pngChunk(std::string_view type, const std::string& data);

std::string bigEndian(size_t value, int bytes = 4);

/// Adds a tEXt chunk after the header, where every reader finds it. Both texts are ASCII.
void addPngText(std::string& png, const std::string& keyword, const std::string& text);
/// The same as an iTXt chunk, whose text is UTF-8.
void addPngUnicodeText(std::string& png, const std::string& keyword, const std::string& text);

}  // namespace verdure
