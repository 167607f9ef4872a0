#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "render/core/image.hpp"

class GDALDataset;

namespace verdure {

/// Reads back a picture or a layer of any size, a row at a time. Faults are InputErrors that name the file.
class PictureReader {
public:
    explicit PictureReader(const std::filesystem::path& path);
    ~PictureReader();
    PictureReader(const PictureReader&) = delete;
    PictureReader& operator=(const PictureReader&) = delete;

    ivec2 size() const;
    int bands() const;
    /// True for eight bits a band; the rest hold measurements.
    bool holdsColours() const;

    /// Colours as RGBA from 0 to 255, whether stored so, as greys or by palette. Measurements as they are.
    std::vector<vec4> row(int y) const;
    /// The picture must hold colours.
    Image image() const;

private:
    vec4 colourOf(vec4 stored) const;

    std::filesystem::path path_;
    std::unique_ptr<GDALDataset> dataset_;
    std::vector<vec4> palette_;
};

}  // namespace verdure
