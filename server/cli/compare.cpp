#include <fmt/core.h>

#include <fstream>

#include "render/core/error.hpp"
#include "render/core/input_files.hpp"
#include "render/output/codec/png_chunks.hpp"
#include "render/output/comparison.hpp"
#include "server/cli/command_line.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/picture_output.hpp"

namespace verdure::cli {
namespace {

/// llvmpipe rounds differently on different processors, by up to this much.
constexpr double kUsualToleranceLevels = 3;
constexpr double kMostMegapixels = 1000;

/// Its first frame alone would be read, and might match while the rest do not.
void refuseAnimation(const std::string& file) {
    constexpr size_t kHeaderBytes = 64 << 10;
    std::string start(kHeaderBytes, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), kHeaderBytes);
    for (const PngChunk& chunk : pngChunksOf(start)) {
        if (chunk.type == "acTL")
            throw InputError(
                fmt::format("{}: it is an animation; compare stills at several values of --t", file));
    }
}

std::optional<PictureOutput> differenceFile(const CompareOptions& options) {
    if (options.difference.empty()) return std::nullopt;
    expectNoInput(options.difference);
    return PictureOutput(options.difference);
}

/// Equal for pictures that can be compared pixel by pixel.
std::string shapeOf(const PictureReader& picture) {
    return fmt::format("{} by {} pixels of {}", picture.size().x, picture.size().y,
                       picture.holdsColours() ? "colour" : fmt::format("{}-band data", picture.bands()));
}

[[noreturn]] void reportDiffering(const CompareOptions& options, const std::string& how) {
    fmt::print("{} and {} differ: {}\n", options.first, options.second, how);
    throw PicturesDiffer();
}

}  // namespace

void compare(const CompareOptions& options) {
    const double allowedPercent = Argument{"--max-percent", options.maxPercent}.number({0, 100});
    const InputWatch watch;
    const PictureReader first(options.first);
    const PictureReader second(options.second);
    const std::optional<PictureOutput> output = differenceFile(options);
    for (const std::string& input : {options.first, options.second}) refuseAnimation(input);
    const double tolerance = options.tolerance ? Argument{"--tolerance", *options.tolerance}.number({0, 1e9})
                                               : (first.holdsColours() ? kUsualToleranceLevels : 0);
    if (shapeOf(first) != shapeOf(second))
        reportDiffering(options, fmt::format("{} against {}", shapeOf(first), shapeOf(second)));
    const double pixels = 1.0 * first.size().x * first.size().y;
    if (pixels > kMostMegapixels * 1e6)
        throw InputError(fmt::format("{}: it has over {} megapixels", options.first, kMostMegapixels));

    const Comparison found = comparePictures(first, second, static_cast<float>(tolerance));
    if (output) output->write(found.difference);
    const double percent = 100 * static_cast<double>(found.pixelsOver) / pixels;
    const std::string figures =
        fmt::format("{} of {:.0f} pixels ({:.3g}%) are more than {} apart; the largest difference is {:.4g}",
                    found.pixelsOver, pixels, percent, tolerance, found.largest);
    if (percent > allowedPercent) reportDiffering(options, figures);
    fmt::print("{} and {} match: {}\n", options.first, options.second, figures);
}

}  // namespace verdure::cli
