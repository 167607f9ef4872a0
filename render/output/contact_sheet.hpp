#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/core/image.hpp"

namespace verdure {

/// How large the plant of a portrait is drawn, and where it stands.
struct PortraitScale {
    double pixelsPerMetre;
    double footRow;  ///< In pixels from the top.
};

/// Many pictures, small and captioned, in rows on one. It keeps only the small copies.
class ContactSheet {
public:
    /// The more pictures there will be, the smaller each is. Throws InputError for too many.
    explicit ContactSheet(size_t count);

    /// Pictures that come with a scale are shrunk to the smallest such scale, and their feet are lined up.
    void add(const Image& picture, std::string caption, std::optional<PortraitScale> scale = {});

    bool empty() const { return cells_.empty(); }
    /// Opaque. The sheet must not be empty.
    Image picture() const;

private:
    struct Cell {
        Image thumbnail;
        std::string caption;
        std::optional<PortraitScale> scale;  ///< In the pixels of the thumbnail.
    };

    /// Draws a picture into the space that starts at `corner`.
    void draw(const Cell& cell, ivec2 corner, ivec2 spacePixels, Image& sheet) const;

    int longestSidePixels_;
    std::vector<Cell> cells_;
    std::optional<PortraitScale> smallestScale_;
};

}  // namespace verdure
