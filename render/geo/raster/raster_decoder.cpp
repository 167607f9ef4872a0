#include "render/geo/raster/raster_decoder.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

/// What many tools write for "no data" without declaring it.
constexpr float kCustomaryNodata = -9999;

/// The band's unit, as GDAL's drivers spell it, or else that of a vertical CRS.
std::optional<double> unitOf(GDALDataset& dataset, GDALRasterBand& band) {
    const std::string unit = lowerCase(band.GetUnitType());
    if (unit == "us survey foot" || unit == "ftus" || unit == "us-ft") return 1200.0 / 3937;
    if (unit == "ft" || unit == "foot" || unit == "feet") return 0.3048;
    if (unit == "m" || unit.starts_with("metre") || unit.starts_with("meter")) return 1;
    if (unit == "dm" || unit.starts_with("decimet")) return 0.1;
    if (unit == "cm" || unit.starts_with("centimet")) return 0.01;
    if (unit == "mm" || unit.starts_with("millimet")) return 0.001;
    const OGRSpatialReference* reference = dataset.GetSpatialRef();
    if (reference == nullptr || reference->IsVertical() == 0) return std::nullopt;
    return reference->GetTargetLinearUnits("VERT_CS");
}

/// Terrarium's metres, and Terrain-RGB's decimetres above -10,000 m.
float decoded(vec4 colour, RgbEncoding encoding) {
    const double packed = 65536.0 * colour.r + 256.0 * colour.g + colour.b;
    return static_cast<float>(encoding == RgbEncoding::Terrarium ? packed / 256 - 32768
                                                                 : packed / 10 - 10'000);
}

vec4 paletteColour(const GDALColorTable& palette, float index) {
    const GDALColorEntry* entry = palette.GetColorEntry(static_cast<int>(index));
    return entry != nullptr ? vec4(entry->c1, entry->c2, entry->c3, entry->c4 > 0 ? 1 : 0) : vec4(0);
}

/// Satellite products often store blue first, and say so.
GDALRasterBand& colourBand(GDALDataset& dataset, int channel) {
    for (GDALRasterBand* band : dataset.GetBands()) {
        if (band->GetColorInterpretation() == GCI_RedBand + channel) return *band;
    }
    return *dataset.GetRasterBand(dataset.GetRasterCount() < 3 ? 1 : 1 + channel);
}

}  // namespace

RasterDecoder::RasterDecoder(GDALDataset& dataset, const RasterReading& reading, std::string name,
                             size_t fileCount)
    : dataset_(dataset), reading_(reading), name_(std::move(name)), reader_(name_, fileCount) {
    if (reading.band > dataset.GetRasterCount()) {
        throw InputError(fmt::format("{}: it has no band {}; --dem-band takes 1 to {}", name_, *reading.band,
                                     dataset.GetRasterCount()));
    }
    band_ = dataset.GetRasterBand(reading.band.value_or(1));
    checkBands();
    declaredMetresPerUnit_ = unitOf(dataset, *band_);
    if (reading.content == RasterContent::Classes) reader_.shunInterpolatedOverviews(*band_);
    if (reading.content == RasterContent::Photo) {
        alphaIsInfrared_ = alphaHoldsPicture();
        scale_ = 1 / storedWhite();
    } else if (const std::optional<dvec2> range = reading.blackAndWhiteMetres) {
        scale_ = (range->y - range->x) / storedWhite();
        offset_ = range->x;
    } else if (!reading.encoding) {
        const double metresPerUnit = reading.metresPerUnit.value_or(declaredMetresPerUnit_.value_or(1));
        scale_ = band_->GetScale() * metresPerUnit;
        offset_ = band_->GetOffset() * metresPerUnit;
    }
}

void RasterDecoder::checkBands() const {
    const bool palette = band_->GetColorTable() != nullptr;
    if (reading_.encoding) {
        if (band_->GetRasterDataType() == GDT_Byte && (palette || dataset_.GetRasterCount() >= 3)) return;
        throw InputError(
            fmt::format("{}: it is no 8-bit colour picture, so --dem-encoding does not apply", name_));
    }
    if (reading_.content == RasterContent::Photo || reading_.band) return;
    const bool colour = band_->GetColorInterpretation() == GCI_RedBand;
    if (reading_.blackAndWhiteMetres ? !(colour || palette) || isGrey() : !colour) return;
    throw InputError(fmt::format(
        "{}: it is a colour picture; {}", name_,
        reading_.content == RasterContent::Heights
            ? "for heights in its colours give --dem-encoding terrarium or terrain-rgb, for a grey "
              "heightmap --size and --height-range, and for an orthophoto use --imagery"
            : "give one band of values"));
}

/// Many programs tag any fourth band as alpha. A true alpha is clear or opaque everywhere but along its
/// edges.
bool RasterDecoder::alphaHoldsPicture() const {
    if ((band_->GetMaskFlags() & GMF_ALPHA) == 0) return false;
    const Grid<float> alpha =
        reader_.read<float>(*dataset_.GetRasterBand(dataset_.GetRasterCount()), overview());
    const auto shown = std::ranges::count_if(alpha.values(), [](float value) { return value > 0; });
    const auto opaque =
        std::ranges::count_if(alpha.values(), [](float value) { return value == 255 || value == 65'535; });
    return 2 * opaque < shown;
}

bool RasterDecoder::isGrey() const {
    return std::ranges::all_of(storedColours(overview()).values(),
                               [](vec4 colour) { return colour.r == colour.g && colour.g == colour.b; });
}

/// A heightmap uses its type's whole range. A deep photo seldom does, so its highlights set its white.
double RasterDecoder::storedWhite() const {
    const GDALDataType type = band_->GetRasterDataType();
    if (band_->GetColorTable() != nullptr) return 255;
    if (type == GDT_Byte || (type == GDT_UInt16 && reading_.content != RasterContent::Photo)) {
        const char* bits = band_->GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
        return std::exp2(bits != nullptr ? CPLAtof(bits) : GDALGetDataTypeSizeBits(type)) - 1;
    }
    const Grid<vec4> sample = storedColours(overview());
    std::vector<float> levels{0};
    for (const vec4 colour : sample.values()) {
        if (colour.a > 0) levels.push_back(std::max({colour.r, colour.g, colour.b}));
    }
    std::ranges::sort(levels);
    if (reading_.content == RasterContent::Photo) return std::max(levels[levels.size() * 999 / 1000], 1e-6F);
    if (GDALDataTypeIsFloating(type) != 0 && levels.back() <= 1) return 1;
    throw InputError(
        fmt::format("{}: --height-range is for a picture of 8 or 16 bits, or of values from 0 to 1; this "
                    "holds {} up to {}",
                    name_, GDALGetDataTypeName(type), levels.back()));
}

PixelWindow RasterDecoder::overview() const {
    constexpr int kSide = 256;
    const ivec2 size(dataset_.GetRasterXSize(), dataset_.GetRasterYSize());
    return {{0, 0}, size, glm::min(size, kSide)};
}

Grid<float> RasterDecoder::maskedBand(const PixelWindow& window) const {
    Grid<float> cells = reader_.read<float>(*band_, window);
    if (band_->GetMaskFlags() == GMF_ALL_VALID) return cells;
    const Grid<uint8_t> mask = reader_.mask(*band_, window, cells);
    std::ranges::transform(cells.values(), mask.values(), cells.values().begin(),
                           [](float value, uint8_t valid) { return valid != 0 ? value : kVoid; });
    return cells;
}

/// A pixel is void only if all its bands are: a nodata of 0 also matches the blue of a pure green.
Grid<vec4> RasterDecoder::storedColours(const PixelWindow& window) const {
    Grid<vec4> colours(window.samples, vec4(0));
    if (const GDALColorTable* palette = band_->GetColorTable()) {
        std::ranges::transform(maskedBand(window).values(), colours.values().begin(), [&](float index) {
            return std::isnan(index) ? vec4(0) : paletteColour(*palette, index);
        });
        return colours;
    }
    for (int channel = 0; channel < 3; ++channel) {
        GDALRasterBand& band = colourBand(dataset_, channel);
        const Grid<float> levels = reader_.read<float>(band, window);
        const Grid<uint8_t> mask =
            alphaIsInfrared_ ? Grid<uint8_t>(window.samples, 255) : reader_.mask(band, window, levels);
        for (size_t index = 0; index < levels.values().size(); ++index) {
            if (!std::isfinite(levels.values()[index])) continue;
            colours.values()[index][channel] = levels.values()[index];
            if (mask.values()[index] != 0) colours.values()[index].a = 1;
        }
    }
    return colours;
}

Grid<vec4> RasterDecoder::colours(const PixelWindow& window) const {
    Grid<vec4> colours = storedColours(window);
    for (vec4& colour : colours.values()) {
        const bool isVoid =
            colour.a == 0 || vec3(colour) == vec3(0);  // Many have an undeclared black collar.
        colour =
            isVoid ? vec4(0) : vec4(glm::clamp(vec3(colour) * static_cast<float>(scale_), 0.0F, 1.0F), 1);
    }
    return colours;
}

Grid<float> RasterDecoder::unscaled(const PixelWindow& window) const {
    const bool photo = reading_.content == RasterContent::Photo;
    const bool greyPalette = reading_.blackAndWhiteMetres && band_->GetColorTable() != nullptr;
    if (!photo && !reading_.encoding && !greyPalette) return maskedBand(window);
    Grid<float> cells(window.samples);
    std::ranges::transform(storedColours(window).values(), cells.values().begin(), [&](vec4 colour) {
        if (colour.a == 0 || (vec3(colour) == vec3(0) && !greyPalette)) return kVoid;
        return reading_.encoding ? decoded(colour, *reading_.encoding) : colour.g;
    });
    return cells;
}

Grid<float> RasterDecoder::values(const PixelWindow& window) const {
    const std::vector<double> codes = reading_.nodata.value_or(std::vector<double>());
    Grid<float> cells = unscaled(window);
    for (float& value : cells.values()) {
        if (std::ranges::any_of(codes, [&](double code) { return static_cast<float>(code) == value; })) {
            value = reading_.nodataIsZero ? 0 : kVoid;
        } else {
            value = value == kCustomaryNodata ? kVoid : static_cast<float>(value * scale_ + offset_);
        }
    }
    return cells;
}

/// Whole numbers are often converted to floats, or to colours, and stay whole.
float RasterDecoder::roundingStep() const {
    const bool whole = (GDALDataTypeIsInteger(band_->GetRasterDataType()) != 0 && !reading_.encoding) ||
                       std::ranges::all_of(unscaled(overview()).values(), [](float value) {
                           return std::isnan(value) || value == std::round(value);
                       });
    return whole ? static_cast<float>(std::abs(scale_)) : 0;
}

}  // namespace verdure
