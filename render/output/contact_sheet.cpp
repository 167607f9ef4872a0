#include "render/output/contact_sheet.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <array>
#include <cmath>

#include "render/core/error.hpp"
#include "render/species/paint/picture_file.hpp"

namespace verdure {
namespace {

constexpr size_t kMostPictures = 1000;
constexpr size_t kMostLargePictures = 100;
constexpr int kLargeSidePixels = 320;
constexpr int kNarrowestCellPixels = 96;  // Leaves room for a caption.
constexpr int kGapPixels = 12;
constexpr int kLinePixels = 12;  // The font's.
constexpr u8vec4 kPaper{245, 245, 242, 255};
constexpr u8vec4 kInk{40, 44, 40, 255};

/// The font has only ASCII. A long caption loses its middle, since names often differ at their ends.
std::string printable(std::string_view caption, int widthPixels) {
    std::string text;
    for (const unsigned char byte : caption) {
        const bool continuesLetter = (byte & 0xc0) == 0x80;
        if (!continuesLetter) text += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
    }
    std::string shown = text;
    for (size_t kept = text.size() / 2; kept > 0 && stb_easy_font_width(shown.data()) > widthPixels; --kept)
        shown = text.substr(0, kept - 1) + ".." + text.substr(text.size() - kept);
    return shown;
}

void drawCaption(Image& sheet, ivec2 corner, int widthPixels, std::string_view caption) {
    struct Vertex {
        vec3 at;
        u8vec4 colour;
    };
    using Stroke = std::array<Vertex, 4>;
    constexpr size_t kMostStrokesPerLetter = 16;

    const int scale = widthPixels >= 256 ? 2 : 1;
    std::string text = printable(caption, widthPixels / scale);
    std::vector<Stroke> strokes(kMostStrokesPerLetter * text.size());
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof(Stroke))));
    for (const Stroke& stroke : strokes) {
        const ivec2 from = corner + scale * ivec2(stroke[0].at);
        const ivec2 to = corner + scale * ivec2(stroke[2].at);
        for (int y = from.y; y < to.y; ++y) std::fill_n(&sheet.at(from.x, y), to.x - from.x, kInk);
    }
}

void drawOver(Image& sheet, ivec2 corner, const Image& picture) {
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const u8vec4 pixel = picture.at(x, y);
            sheet.at(corner.x + x, corner.y + y) = srgbFromLinear(
                glm::mix(linearFromSrgb(kPaper), linearFromSrgb(pixel), static_cast<float>(pixel.a) / 255));
        }
    }
}

Image shrunk(const Image& picture, double factor) {
    if (factor >= 1) return picture;
    return resampled(picture, glm::max(ivec2(glm::round(dvec2(picture.size()) * factor)), 1),
                     PictureUse::Colour);
}

}  // namespace

ContactSheet::ContactSheet(size_t count)
    : longestSidePixels_(count <= kMostLargePictures ? kLargeSidePixels : kLargeSidePixels / 2) {
    if (count > kMostPictures)
        throw InputError(
            fmt::format("a contact sheet holds up to {} pictures, not {}", kMostPictures, count));
}

void ContactSheet::add(const Image& picture, std::string caption, std::optional<PortraitScale> scale) {
    const double shrink =
        std::min(1.0 * longestSidePixels_ / std::max(picture.width(), picture.height()), 1.0);
    if (scale) {
        scale = {shrink * scale->pixelsPerMetre, shrink * scale->footRow};
        if (!smallestScale_ || scale->pixelsPerMetre < smallestScale_->pixelsPerMetre) smallestScale_ = scale;
    }
    cells_.push_back({shrunk(picture, shrink), std::move(caption), scale});
}

void ContactSheet::draw(const Cell& cell, ivec2 corner, ivec2 spacePixels, Image& sheet) const {
    const double shrink = cell.scale ? smallestScale_.value().pixelsPerMetre / cell.scale->pixelsPerMetre : 1;
    const Image picture = shrunk(cell.thumbnail, shrink);
    const ivec2 spare = spacePixels - picture.size();
    ivec2 offset = spare / 2;
    if (cell.scale) {
        const double top = smallestScale_.value().footRow - shrink * cell.scale->footRow;
        offset.y = static_cast<int>(std::lround(std::clamp<double>(top, 0, spare.y)));
    }
    drawOver(sheet, corner + offset, picture);
}

Image ContactSheet::picture() const {
    ivec2 cell(kNarrowestCellPixels, 1);
    for (const Cell& each : cells_) cell = glm::max(cell, each.thumbnail.size());
    const ivec2 step = cell + ivec2(kGapPixels, kGapPixels + 2 * kLinePixels);
    const int count = static_cast<int>(cells_.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));

    Image sheet(ivec2(columns, (count + columns - 1) / columns) * step + kGapPixels, kPaper);
    for (int index = 0; index < count; ++index) {
        const ivec2 corner = ivec2(index % columns, index / columns) * step + kGapPixels;
        draw(cells_[index], corner, cell, sheet);
        drawCaption(sheet, corner + ivec2(0, cell.y + kGapPixels / 2), cell.x, cells_[index].caption);
    }
    return sheet;
}

}  // namespace verdure
